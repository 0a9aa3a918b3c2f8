<?php
// Installs and fills the blog. The argument is the structure of its permalinks.
define('ABSPATH', __DIR__ . '/www/');
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require ABSPATH . 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Notes from the valley', 'editor', 'editor@blog.test', true, '', wp_generate_password());
wp_set_current_user(1);
foreach (get_posts(['post_type' => ['post', 'page'], 'post_status' => 'any']) as $sample) {
    wp_delete_post($sample->ID, true);
}
$wp_rewrite->set_permalink_structure($argv[1]);
file_put_contents(__DIR__ . '/permalinks', $argv[1]);

$paragraphs = json_decode(file_get_contents(__DIR__ . '/paragraphs.json'));
function paragraph() {
    return array_pop($GLOBALS['paragraphs']);
}
function publish($fields) {
    $fields['post_content'] = '<p>' . paragraph() . '</p><p>' . paragraph() . '</p>' . ($fields['post_content'] ?? '');
    return wp_insert_post($fields + ['post_status' => 'publish']);
}

$upload = wp_upload_bits('valley.png', null, file_get_contents(__DIR__ . '/picture.png'));
$figure = '<figure><img src="' . wp_make_link_relative($upload['url']) . '" alt="The valley"></figure>';
$categories = array_map('wp_create_category', ['Walks', 'Recipes', 'Weather']);
$tags = ['spring', 'summer', 'autumn', 'winter', 'river', 'hills', 'village'];
for ($i = 0; $i < 35; $i++) {
    $date = strtotime('2021-01-10 09:00') + $i * 41 * DAY_IN_SECONDS;
    $post = publish([
        'post_title' => implode(' ', array_slice(explode(' ', paragraph()), 0, 4)),
        'post_content' => $i % 5 ? '' : $figure,
        'post_date' => date('Y-m-d H:i:s', $date),
        'post_category' => [$categories[$i % 3]],
        'tags_input' => [$tags[$i % 4], $tags[4 + $i % 3]],
    ]);
    if ($i === 0) {
        wp_insert_attachment(['post_title' => 'The valley', 'post_mime_type' => 'image/png'], $upload['file'], $post);
    }
    // A post has up to five comments, of which every second is a reply.
    for ($n = 0; $n < $i % 6; $n++) {
        $comment = wp_insert_comment([
            'comment_post_ID' => $post,
            'comment_parent' => $n % 2 ? $comment : 0,
            'comment_author' => ['Ada', 'Ben', 'Cleo', 'Dev', 'Eve'][$n],
            'comment_content' => paragraph(),
            'comment_date' => date('Y-m-d H:i:s', $date + ($n + 1) * HOUR_IN_SECONDS),
        ]);
    }
}
$about = publish(['post_type' => 'page', 'post_title' => 'About']);
publish(['post_type' => 'page', 'post_title' => 'History', 'post_parent' => $about]);
publish(['post_type' => 'page', 'post_title' => 'Contact']);

$sidebar = [];
foreach (['search', 'pages', 'recent-comments', 'archives', 'categories', 'tag_cloud', 'meta'] as $widget) {
    update_option("widget_$widget", [2 => ['title' => ''], '_multiwidget' => 1]);
    $sidebar[] = "$widget-2";
}
update_option('sidebars_widgets', ['sidebar-1' => $sidebar, 'array_version' => 3]);
// The first request writes the rules again, with those of categories and tags.
delete_option('rewrite_rules');
