package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// unsetValues are what languages print for a variable that has no value.
var unsetValues = []string{"undefined", "null", "none", "nil", "false", "nan", "[object object]", "<no value>", "<nil>"}

func malformedSitemap(p *pass, l syntax.Line) {
	host, rest, ok := weburl.Split(l.Value)
	if !ok {
		return
	}
	name, _, _ := strings.Cut(strings.ToLower(host), ":")
	addresses := addressesIn(l.Value)
	switch {
	case name == "http" || name == "https":
		const twice = "The scheme is written twice, so crawlers look for a host called %s and find no sitemap. "
		meant := name + "://" + strings.TrimLeft(rest, "/")
		if _, _, ok := weburl.Split(meant); !ok {
			p.report(l, twice+"Write it once, and then the site's host.", name)
			return
		}
		p.report(l, twice+"Write %s", name, syntax.Record(l.Key, meant)).rewrite(l.WithValue(meant)).certainIf(true)
	case len(addresses) > 1 && isOrigin(addresses[0]):
		meant := addresses[1]
		p.report(l, "The site's address stands before a whole address, so crawlers find no sitemap. Write %s", syntax.Record(l.Key, meant)).
			rewrite(withValues(l, addresses[1:]...)...)
	case len(addresses) > 1:
		p.report(l, "Crawlers read these %d addresses as one, and find no sitemap. Give each a line of its own.", len(addresses)).
			rewrite(withValues(l, addresses...)...).certainIf(true)
	case slices.Contains(unsetValues, strings.TrimPrefix(name, "www.")) || hasAnyPrefix(name, "$", "%"):
		p.report(l, "The host is %s, which an unset variable left, so crawlers find no sitemap. Set the site's public address in the build.", host)
	case strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".xml.gz"):
		p.report(l, "Crawlers take %s for the host, and find no sitemap. Write the site's host, a slash, and then the file's name.", host)
	}
}

func isOrigin(address string) bool {
	_, rest, _ := weburl.Split(address)
	return strings.Trim(rest, "/") == ""
}

// addressesIn cuts a value where another address starts. One in a query, or deep in
// the path of a proxy or an archive, is a part of the first.
func addressesIn(value string) (addresses []string) {
	start, inQuery := 0, false
	for at := 1; at < len(value); at++ {
		inQuery = inQuery || value[at] == '?'
		if !hasAnyPrefix(value[at:], "http://", "https://") {
			continue
		}
		current := value[start:at]
		spaced := strings.TrimRight(current, " \t") != current
		if !spaced && (inQuery || value[at-1] == '=' || value[at-1] == '/' && !isOrigin(current)) {
			continue
		}
		if strings.HasSuffix(strings.ToLower(strings.TrimSpace(current)), "sitemap:") {
			current = current[:strings.LastIndexByte(current, ':')-len("sitemap")]
		}
		addresses = append(addresses, strings.TrimRight(current, " \t,;|"))
		start, inQuery = at, false
	}
	return append(addresses, value[start:])
}
