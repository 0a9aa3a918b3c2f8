package suggest

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// withCrawl returns the evidence of a file, and of a crawl that met twelve copies of the home page, whose URLs start alike.
func withCrawl(file, start string, agents ...string) evidence {
	const origin = "https://shop.test"
	site := &crawled.Site{Pages: []crawled.Page{{URL: origin + "/", Status: 200, Content: true}}}
	site.Site = origin
	for _, end := range "abcdefghijkl" {
		url := origin + start + string(end)
		site.Pages[0].Links = append(site.Pages[0].Links, url)
		site.Pages = append(site.Pages, crawled.Page{URL: url, Status: 200, Why: "noindex"})
	}
	r := logged(file, "")
	r.Keep, r.Agents = nil, agents
	r.addCrawl(site, match.NewDirectory(r.File).For("Googlebot").Allowed)
	return r
}

func TestOnlyAListVouchesForAPlaceOfTheLogs(t *testing.T) {
	r := withCrawl("", "/?sort=")
	r.ask("Googlebot", "/guides/1 /guides/2")
	if p := r.mustPlan(t); values(p.Proposals) != "sort" || values(p.HeldBack) != "/guides/" || p.HeldBack[0].Held != unvouched {
		t.Errorf("got %+v", p)
	}
	r.Keep = kept("/")
	if p := r.mustPlan(t); values(p.Proposals) != "/guides/ sort" {
		t.Errorf("got %+v", p)
	}
}

func TestACrawlOverrulesOnlyAGuessFromAName(t *testing.T) {
	for _, c := range []struct{ start, url, crawler, reason string }{
		{"/?x=", "/api/stock?x=1", "", "API"},
		{"/?x=", "/a.jpg?x=1", "", "images"},
		{"/?x=", "/feed/?x=1", "", "feeds"},
		{"/?x=", "/?x=1", "Googlebot-Image", "image"},
		{"/?x=", "/?x=1", "Twitterbot", "previews"},
		{"/?utm_source=", "", "", "ads"},
		{"/?gclid=", "", "", "ads"},
		{"/?utm_source=news&ref=", "", "", "ads"},
		{"/?version=", "/?version=1", "Googlebot", ""},
	} {
		r := withCrawl("", c.start)
		r.ask(c.crawler, c.url)
		p := r.mustPlan(t)
		if isHeld := len(p.Proposals) == 0 && len(p.HeldBack) > 0; isHeld != (c.reason != "") || isHeld && !strings.Contains(p.HeldBack[0].Held, c.reason) {
			t.Errorf("%+v: got %+v", c, p)
		}
	}
}

func TestACrawlsCountIsOfTheWrittenFile(t *testing.T) {
	p := withCrawl("User-agent: *\nAllow: /list?sort=a\n", "/list?sort=").mustPlan(t)
	if len(p.Proposals) != 1 || p.Proposals[0].URLs != 11 || p.Proposals[0].Example == "/list?sort=a" {
		t.Errorf("got %+v", p)
	}
	p = withCrawl("User-agent: *\nAllow: /whats-on/\n", "/whats-on/").mustPlan(t)
	if len(p.Proposals) > 0 || len(p.HeldBack) != 1 || p.HeldBack[0].URLs != 0 || !strings.Contains(p.HeldBack[0].Held, "Line 2 of your present file (Allow: /whats-on/)") {
		t.Errorf("got %+v", p)
	}
}

func TestWasteStaysOpenToAdCheckers(t *testing.T) {
	const ads = "User-agent: AdsBot-Google\nUser-agent: mediapartners-google\n"
	for _, file := range []string{
		ads + "Disallow: /cart/\n",
		ads + "Disallow:\n\n# Bing\nUser-agent: bingbot\nUser-agent: YandexDirect\nDisallow: /a\n\nSitemap: https://shop.test/s.xml\n",
		"User-agent: *\nDisallow: /a\n\n" + ads + "Allow: /\n",
		"User-agent: *\nDisallow: /a\n\n" + ads,
		strings.ReplaceAll(ads+"Disallow: # nothing\n\nUser-agent: *\nDisallow: /a\n", "\n", "\r\n"),
	} {
		r := withCrawl(file, "/?sort=")
		p := r.mustPlan(t)
		after := match.NewDirectory(p.File)
		if !after.For("AdsBot-Google").Allowed("/?sort=a") || after.For("Googlebot").Allowed("/?sort=a") || after.For("bingbot").Allowed("/?sort=a") || len(p.Notes) > 0 {
			t.Errorf("%q gives %q, %q", file, p.File, p.Notes)
		}
		for line := range syntax.Parse(file).Lines() {
			if line.Text != "" && strings.Count(p.File.String(), line.Text) < strings.Count(file, line.Text) {
				t.Errorf("%q lacks %q", p.File, line.Text)
			}
		}
		r.Block = []string{"/junk/1"}
		if m := match.NewDirectory(r.mustPlan(t).File).For("AdsBot-Google"); m.Allowed("/junk/1") || !m.Allowed("/?sort=a") {
			t.Errorf("%q: ad checkers must lose the listed URL alone", file)
		}
		r = withCrawl(file, "/?sort=", "AdsBot-Google")
		if match.NewDirectory(r.mustPlan(t).File).For("AdsBot-Google").Allowed("/?sort=a") {
			t.Errorf("%q: an ad checker that is asked for gets no rule", file)
		}
	}
}
