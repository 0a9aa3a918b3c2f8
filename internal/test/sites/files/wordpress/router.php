<?php
// Answers as Apache does with WordPress's .htaccess: with pretty permalinks, what is no file goes to index.php.
define('ABSPATH', __DIR__ . '/www/');
if (file_exists(ABSPATH . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH))) {
    return false;
}
if (!file_get_contents(__DIR__ . '/permalinks')) {
    http_response_code(404);
    exit('Not found');
}
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
unset($_SERVER['PATH_INFO']);
require ABSPATH . 'index.php';
