<?php
// The blog sends no request and no mail, and its pages load nothing from other hosts.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This blog sends no requests.'));
add_filter('pre_wp_mail', '__return_false');
add_filter('pre_option_show_avatars', '__return_zero');
remove_action('wp_head', 'print_emoji_detection_script', 7);
remove_action('embed_head', 'print_emoji_detection_script');
remove_action('wp_print_styles', 'print_emoji_styles');
