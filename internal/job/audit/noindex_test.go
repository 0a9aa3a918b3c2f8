package audit

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhenAHiddenNoindexIsAWarning(t *testing.T) {
	for name, c := range map[string]struct{ rule, links, linksOn, listed, want string }{
		"a parameter":          {rule: "/*?sort=", links: "/a?sort=up /b?sort=up", want: "info"},
		"a session ID":         {rule: "/*;jsessionid=", links: "/a;jsessionid=f3", want: "info"},
		"a search":             {rule: "/search", links: "/search/boots", want: "info"},
		"a date":               {rule: "/termine/", links: "/termine/2026/12/", want: "info"},
		"a numbered series":    {rule: "/week/", links: "/week/7", linksOn: "/week/8", want: "info"},
		"many in a folder":     {rule: "/tag/", links: "/tag/a /tag/b", linksOn: "/tag/c /tag/d /tag/e", want: "info"},
		"a plain page":         {rule: "/login", links: "/login", want: "warning"},
		"a few plain pages":    {rule: "/own/", links: "/own/a", linksOn: "/own/b /own/c", want: "warning"},
		"a dated article":      {rule: "/2026/", links: "/2026/12/boots", want: "warning"},
		"research":             {rule: "/research", links: "/research", want: "warning"},
		"one page, by its URL": {rule: "/wiki?id=old", links: "/wiki?id=old", want: "warning"},
		"a listed parameter":   {rule: "/*?id=", links: "/a?id=1", listed: "SITE/a?id=1", want: "warning"},
		"the whole site":       {rule: "/", links: "/a?sort=up", want: "warning"},
	} {
		anchors := func(links string) (html string) {
			for link := range strings.FieldsSeq(links) {
				html += fmt.Sprintf(`<a href="%s"></a>`, link)
			}
			return html
		}
		s := &site{pages: map[string]string{"/robots.txt": "User-agent: *\nDisallow: " + c.rule, "/": "<html>" + anchors(c.links), "/sitemap.xml": "SITE/\n" + c.listed}}
		for link := range strings.FieldsSeq(c.links) {
			path, _, _ := strings.Cut(link, "?")
			s.pages[path] = `<html><meta name="robots" content="noindex">` + anchors(c.linksOn)
		}
		if _, got := s.audit(t.Context(), t, nil); strings.Count(got, "noindex-hidden") != 1 || !strings.Contains(got, c.want+" noindex-hidden") {
			t.Errorf("%s gives %q, want one %s", name, got, c.want)
		}
	}
}
