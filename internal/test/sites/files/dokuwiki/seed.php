<?php
// Fills the wiki. The argument is DokuWiki's folder.
foreach (['attic', 'cache', 'index', 'locks', 'log', 'media/garden', 'media_attic', 'media_meta', 'meta', 'pages', 'tmp'] as $folder) {
    mkdir(__DIR__ . "/data/$folder", 0755, true);
}
copy(__DIR__ . '/picture.png', __DIR__ . '/data/media/garden/plan.png');
file_put_contents(__DIR__ . '/conf/acl.auth.php', "*\t@ALL\t1\n*\t@user\t8\n");
file_put_contents(__DIR__ . '/conf/users.auth.php', '');
define('DOKU_CONF', __DIR__ . '/conf/');
define('DOKU_INC', "$argv[1]/");
define('NOSESSION', true);
$_SERVER += ['HTTP_HOST' => '127.0.0.1', 'REMOTE_ADDR' => '127.0.0.1'];
require DOKU_INC . 'inc/init.php';

$paragraphs = json_decode(file_get_contents(__DIR__ . '/paragraphs.json'));
// Each page is given with those that it links to. Nobody has written garden:ponds.
$pages = [
    'start' => ['garden:start', 'kitchen:start', 'tools:start', 'rules'],
    'rules' => ['contact'],
    'contact' => ['start'],
    'garden:start' => ['garden:soil', 'garden:compost', 'garden:fruit:apples', 'garden:ponds'],
    'garden:soil' => ['garden:compost', 'tools:spades'],
    'garden:compost' => ['garden:soil'],
    'garden:fruit:apples' => ['garden:fruit:pears', 'kitchen:cider'],
    'garden:fruit:pears' => ['garden:fruit:plums'],
    'garden:fruit:plums' => ['kitchen:jam'],
    'kitchen:start' => ['kitchen:jam', 'kitchen:cider'],
    'kitchen:jam' => ['garden:fruit:plums'],
    'kitchen:cider' => ['garden:fruit:apples'],
    'tools:start' => ['tools:spades', 'tools:shears'],
    'tools:spades' => ['tools:shears'],
    'tools:shears' => ['rules'],
];
$texts = [];
foreach ($pages as $id => $links) {
    $texts[$id] = '====== ' . ucwords(strtr($id, ':', ' ')) . " ======\n\n" . array_pop($paragraphs) . "\n\n";
    foreach ($links as $link) {
        $texts[$id] .= "  * [[:$link]]\n";
    }
}
$texts['garden:start'] .= "\n{{:garden:plan.png?300|The plan of the garden}}\n";
// Every page has two revisions, and the first five have three.
foreach ([15, 15, 5] as $round => $count) {
    foreach (array_slice(array_keys($texts), 0, $count) as $id) {
        $texts[$id] .= "\n===== Part " . ($round + 1) . " =====\n\n" . array_pop($paragraphs) . "\n";
        saveWikiText($id, $texts[$id], 'Add part ' . ($round + 1));
    }
}
foreach (array_keys($texts) as $ID) {
    idx_addPage($ID);
}
