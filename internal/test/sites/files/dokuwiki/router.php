<?php
// Answers as Apache does with Debian's settings, but reads the wiki's settings from this folder.
define('DOKU_CONF', __DIR__ . '/conf/');
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if ($path === '/') {
    header('Location: /doku.php');
} elseif (is_file($_SERVER['DOCUMENT_ROOT'] . $path)) {
    return false;
} else {
    http_response_code(404);
    echo 'Not found';
}
