package crawl

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const noindex = `<meta name="robots" content="noindex">`

func canonical(path string) string { return `<link rel="canonical" href="` + path + `">` }

// article is a text that only this number gives.
func article(n int) string {
	return fmt.Sprintf("<h1>About number%d</h1><p>Here are leaves%d, cups%d, pots%d and spoons%d.</p>", n, n, n, n, n)
}

func month(folder string, n int) string {
	address := func(n int) string { return fmt.Sprintf("%s%d/%02d", folder, 2026+n/12, 1+n%12) }
	return fmt.Sprintf("<main><h1>%d/%d</h1>Nothing is on.%s</main><aside>%s</aside>", 1+n%12, 2026+n/12, links(address(n+1)), article(n))
}

// Every page of the tools links to more, each with a shape of its own.
func TestToolsDoNotDrownTheContent(t *testing.T) {
	s := serve(t, func(path string) string {
		var n int
		if count, _ := fmt.Sscanf(path, "/wiki/a%d", &n); count == 1 || path == "/" {
			return article(n) + links(fmt.Sprint("/wiki/a", min(n+1, 60)), "/wiki/tool0")
		}
		fmt.Sscanf(path, "/wiki/tool%d", &n)
		return noindex + links(numbered("/wiki/tool%d", 5*n+1, 5*n+5)...) + links(numbered("/api.php?p%d=1", 5*n+1, 5*n+5)...)
	})
	o, content := options(), 0
	o.Pages = 150
	for _, p := range s.crawl(t, o).Site.Pages {
		if p.Content {
			content++
		}
	}
	if content != 61 {
		t.Errorf("it finds %d of 61 pages", content)
	}
}

// Each site has 30 URLs of one format on its home page, unless it says otherwise.
func TestWhatIsProposedAndWhatIsHeld(t *testing.T) {
	months := func(folder string) func(string) string {
		return func(path string) string {
			var year, m int
			if n, _ := fmt.Sscanf(path, folder+"%d/%d", &year, &m); n == 2 {
				return month(folder, (year-2026)*12+m-1)
			}
			return article(len(path))
		}
	}
	for name, c := range map[string]struct {
		format string
		page   func(n int) string
		home   string
		other  func(path string) string
		want   string // the rules that are proposed
		held   string
	}{
		"noindex":                 {format: "/a?sort=%d", page: func(n int) string { return noindex + article(n) }, want: "/*?sort= /*&sort="},
		"a canonical":             {format: "/a;jsessionid=%d", page: func(n int) string { return canonical("/") + article(n) }, want: "/*;jsessionid="},
		"the same text":           {format: "/a?ref=%d", page: func(int) string { return article(1) }, home: links("/a"), other: func(string) string { return article(1) }, want: "/*?ref= /*&ref="},
		"a folder's own page":     {format: "/find/%d", page: func(int) string { return noindex }, home: links("/find/"), other: months("/x"), want: "/find/ +/find/$"},
		"a calendar":              {home: links("/on/2026/01"), other: months("/on/"), want: "/on/"},
		"a calendar among events": {home: links("/on/2026/01", "/on/fair"), other: months("/on/"), want: "/on/20"},
		"a wiki's tools":          {format: "/wiki/Special:Links_%d", page: func(int) string { return noindex }, home: links("/wiki/Tea"), other: months("/x"), want: "/wiki/Special:"},
		"a script with a feed": {format: "/index.php?edit=%d", page: func(int) string { return noindex },
			home: `<link rel="alternate" type="application/atom+xml" href="/index.php?feed=atom">`, want: "/index.php? +/index.php?feed=atom$"},
		"one view of a page": {format: "/w?action=edit&title=t%d", page: func(int) string { return noindex }, home: links("/w?action=view&title=t1"),
			other: months("/x"), want: "/*?action=edit /*&action=edit"},

		"content":                   {format: "/a?id=%d", page: article, held: "holds content"},
		"short pages with a number": {format: "/item/%d", page: func(n int) string { return fmt.Sprint("Item ", n) + links(fmt.Sprint("/item/", n%30+1)) }},
		"results for each day": {format: "/draw/2026-05-%02d", page: func(n int) string {
			return fmt.Sprint("Drawn: ", 100+n, 200+n, 300+n, 400+n) + links("/draw/2026-05-31")
		}},
		"a slip in the canonical":    {format: "/item/%d", page: func(n int) string { return canonical("/") + article(n) }},
		"a canonical on a live host": {format: "/item/%d", page: func(n int) string { return canonical(fmt.Sprint("//localhost:1/item/", n)) + article(n) }},
		"pages that scripts fill":    {format: "/app?id=%d", page: func(int) string { return "Loading<script></script>" }, held: "holds content"},
		"refusals":                   {format: "/a?id=%d", page: func(int) string { return "403 x" }},
		"what a style sheet loads": {format: "/a?size=%d", page: func(int) string { return noindex }, home: `<link rel=stylesheet href=/s.css>`,
			other: fixed(map[string]string{"/s.css": `@import "t.css";`, "/t.css": `p { background: url(/a?size=99) }`}), held: "Pages need it"},
		"what a script file names": {format: "/a?q=%d", page: func(int) string { return noindex }, home: `<script src=/s.js></script>`,
			other: fixed(map[string]string{"/s.js": `const u = "/a?q=" + id; fetch(u)`}), held: "Pages need it"},
		"an address in a variable": {format: "/a?q=%d", page: func(int) string { return noindex }, home: `<script>var u = "/a?q=99"; fetch(u)</script>`, held: "Pages need it"},
		"a gate":                   {format: "/wine/%d", page: func(int) string { return "302 /age" }, held: "did not see"},
		"a cart":                   {format: "/a?add-to-cart=%d", page: func(int) string { return "302 /cart" }, want: "/*?add-to-cart= /*&add-to-cart="},
		"a canonical that leads back": {format: "/blog/%d/", page: func(n int) string { return canonical(fmt.Sprint("/blog/", n)) + article(n) },
			other: func(path string) string { return "301 " + path + "/" }},
		"a canonical that is missing": {format: "/a?id=%d", page: func(n int) string { return canonical("/a") + article(n) }, held: "holds content"},
		"articles with one canonical": {format: "/blog/%d", page: func(n int) string { return canonical("/all") + "<p>" + strings.Repeat(fmt.Sprint("Words of ", n), 9) }, other: months("/x")},
		"one shell for every page":    {format: "/item/%d", page: func(int) string { return `<div id="app">Loading</div><script></script>` + article(1) + links("/") }},
		"one landing page":            {format: "/a?brand=%d", page: func(n int) string { return map[bool]string{true: noindex}[n != 17] + article(n) }, held: "holds content"},
		"a picture that loads late":   {format: "/media/%d/", page: func(int) string { return noindex }, home: `<img data-lazy-src="/media/1/a.png">`, held: "Pages need it"},
		"one login page":              {format: "/login?next=%d", page: func(int) string { return article(1) }, other: func(string) string { return article(1) }, want: "/*?next= /*&next="},
		"a need":                      {format: "/a?size=%d", page: func(int) string { return noindex }, home: `<img src="/a?size=99">`, held: "Pages need it"},
		"a need elsewhere":            {format: "/a?size=%d", page: func(int) string { return noindex }, home: `<img src="/photo?size=9">`, want: "/a?"},
		"what a script fetches":       {format: "/a?q=%d", page: func(int) string { return noindex }, home: `<script>fetch("/a?q=99")</script>`, held: "Pages need it"},
		"moved pages":                 {format: "/old/%d", page: func(n int) string { return fmt.Sprint("301 /new/", n) }, other: func(path string) string { return article(1) + path }, held: "only way"},
		"dead links":                  {format: "/old/%d", page: func(int) string { return "" }, held: "not found"},
		"the pages of a list": {format: "/a?page=%d", page: func(n int) string { return noindex + links(fmt.Sprint("/tea/", n)) },
			other: func(path string) string { return article(1) + path }, held: "only way to 30 pages under /tea/"},
		"a sitemap's URL": {format: "/a?sort=%d", page: func(int) string { return noindex }, other: func(string) string {
			return `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>SITE/a?sort=3</loc></url></urlset>`
		}, held: "A sitemap lists"},
	} {
		var paths []string
		if c.format != "" {
			paths = numbered(c.format, 1, 30)
		}
		s := serve(t, func(path string) string {
			switch i := slices.Index(paths, path); {
			case i >= 0:
				return c.page(i + 1)
			case path == "/":
				return article(0) + c.home + links(paths...)
			case c.other != nil && path != "/robots.txt":
				return c.other(path)
			}
			return ""
		})
		var rules, held []string
		for _, p := range s.crawl(t, options()).Site.Places(func(string) bool { return true }) {
			if p.Held != "" {
				held = append(held, p.Held)
				continue
			}
			for _, r := range p.Rules {
				rules = append(rules, map[bool]string{true: "+"}[r.Allow]+r.Pattern)
			}
		}
		if got := strings.Join(rules, " "); got != c.want || !strings.Contains(strings.Join(held, " "), c.held) || len(s.requests) > 70 {
			t.Errorf("%s: proposes %q and holds %q after %d requests", name, got, held, len(s.requests))
		}
	}
}
