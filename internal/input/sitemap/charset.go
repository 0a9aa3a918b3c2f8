//go:build !js

package sitemap

import "golang.org/x/net/html/charset"

// fromCharset turns text in the character set that an XML file declares into UTF-8.
var fromCharset = charset.NewReaderLabel
