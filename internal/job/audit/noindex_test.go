package audit

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/job/crawl"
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

// endlessShop has twelve products, and a sorting, tags, printed copies and a calendar that say noindex.
func endlessShop(w http.ResponseWriter, r *http.Request) {
	const noindex = `<html><meta name="robots" content="noindex">`
	names := strings.Fields("boots clogs hats gloves coats belts socks ties capes vests kilts scarves")
	switch folder, name, _ := strings.Cut(r.URL.Path[1:], "/"); {
	case r.URL.RawQuery != "", folder == "tag", strings.HasSuffix(name, "/print"):
		io.WriteString(w, noindex+article)
	case folder == "termine":
		week, _ := strconv.Atoi(name)
		fmt.Fprintf(w, `%s<a href="/termine/%d">Next</a>`, noindex, week+1)
	case folder == "shop":
		fmt.Fprintf(w, `%s<h1>%s</h1><a href="/tag/%[2]s">Tag</a><a href="/shop/%[2]s/print">Print</a>`, article, name)
	case folder == "":
		io.WriteString(w, article+`<a href="/termine/1">Events</a><a href="/tag/new">New</a><a href="/shop/boots/print">Print</a>`)
		for _, name := range names {
			fmt.Fprintf(w, `<a href="/shop/%s">See</a><a href="/?sort=%[1]s">Sort</a>`, name)
		}
	default:
		http.NotFound(w, r)
	}
}

func TestTheRulesThatACrawlProposesPass(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/", endlessShop)
	server := httptest.NewServer(mux)
	defer server.Close()
	options := crawl.Defaults(server.Client(), "robotsmith/test")
	options.Rate = 1e6
	crawled, err := crawl.Run(t.Context(), server.URL, options)
	if err != nil {
		t.Fatal(err)
	}
	robots := "User-agent: *\n"
	for _, place := range crawled.Site.Places(func(string) bool { return true }) {
		for _, rule := range place.Rules {
			if place.Held == "" {
				robots += rule.String() + "\n"
			}
		}
	}
	mux.HandleFunc("/robots.txt", answers(200, robots))
	report := run(t, server.Client(), server.URL)
	if report.Outcome() != account.Clean || !strings.Contains(fmt.Sprint(report.Findings), "noindex-hidden") {
		t.Errorf("%s gives %v", robots, report)
	}
}
