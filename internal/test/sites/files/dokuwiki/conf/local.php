<?php
$conf['title'] = 'Allotment handbook';
$conf['savedir'] = dirname(__DIR__) . '/data';
$conf['useacl'] = 1;
// By default a page is marked noindex for five days after each change.
$conf['indexdelay'] = 0;
// These two would ask other hosts.
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
