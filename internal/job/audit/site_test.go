package audit

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/input/sitemap"
	"github.com/robotsmith/robotsmith/internal/live/guard"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

type openCase struct {
	ID, Kind, Text, Start       string
	URLs, Flags, Expect, Forbid []string
	Pages                       map[string]openPage
}

type openPage struct {
	Status  int
	Headers map[string]string
	Body    string
	ByAgent map[string]openPage `json:"by_agent"`
}

func (c openCase) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	page, ok := c.Pages[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	for name, own := range page.ByAgent {
		if strings.Contains(r.UserAgent(), name) {
			page = own
		}
	}
	for name, value := range page.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(page.Status)
	io.WriteString(w, strings.ReplaceAll(page.Body, "https://example.com", "http://"+r.Host))
}

func run(t *testing.T, client *http.Client, site string, flags ...string) *Report {
	t.Helper()
	options := Defaults(client, "robotsmith/test")
	options.Rate = 1e6
	options.Probe = slices.Contains(flags, "--probe")
	report, err := Run(t.Context(), site, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestOpenCases(t *testing.T) {
	for _, c := range testenv.Must(t, func() ([]openCase, error) { return testenv.JSONLines[openCase]("open-cases.jsonl") }) {
		switch {
		case c.Kind == "site":
			t.Run(c.ID, c.testSite)
		case c.Kind == "urls" && strings.HasPrefix(c.Text, "<"):
			t.Run(c.ID, c.testURLs)
		}
	}
}

func (c openCase) testSite(t *testing.T) {
	server := httptest.NewServer(c)
	defer server.Close()
	var fired []string
	for _, f := range run(t, loopback(map[string]*httptest.Server{server.Listener.Addr().String(): server}), server.URL+c.Start, c.Flags...).Findings {
		fired = append(fired, f.Check)
		if f.Severity > lint.Info && !slices.Contains(c.Expect, f.Check) {
			t.Errorf("unwanted %s: %s", f.Check, f.Message)
		}
	}
	for _, check := range c.Expect {
		if !slices.Contains(fired, check) {
			t.Errorf("no %s in %v", check, fired)
		}
	}
}

func (c openCase) testURLs(t *testing.T) {
	var got []string
	walk := sitemap.Walk{
		Most:   1,
		Open:   func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(c.Text)), nil },
		Page:   func(url string) error { got = append(got, url); return nil },
		Failed: func(_ string, err error) error { return err },
	}
	if err := walk.Run(c.ID); err != nil || !slices.Equal(got, c.URLs) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEachCheckAndItsNearMisses(t *testing.T) {
	type pages = map[string]string
	const (
		noindex = `<html><meta name="robots" content="noindex">`
		index   = "<sitemapindex><sitemap><loc>SITE/x/1</loc></sitemap><sitemap><loc>SITE/x/2</loc></sitemap></sitemapindex>"
	)
	for name, c := range map[string]struct {
		pages      pages
		want, says string
	}{
		"noindex behind the home page's redirect": {pages{"/": "redirect /en", "/en": noindex}, "warning noindex-on-open-page /en", "the home page"},
		"noindex on every page":                   {pages{"/": noindex, "/sitemap.xml": "SITE/a\nSITE/b", "/a": noindex, "/b": "header none"}, "warning noindex-on-open-page /", "3 of 3 pages"},
		"noindex on a page that is only linked":   {pages{"/": `<html><a href="/a">`, "/a": noindex}, "", ""},
		"noindex after an SVG's title":            {pages{"/": `<html><svg><title/></svg><meta name="robots" content="none">`}, "warning noindex-on-open-page /", ""},
		"noindex with no Content-Type":            {pages{"/": "untyped " + noindex}, "warning noindex-on-open-page /", ""},
		"Cloudflare's own script":                 {pages{"/robots.txt": "User-agent: *\nDisallow: /cdn-cgi/", "/": `<html><script src="/cdn-cgi/scripts/1/email-decode.min.js"></script>`}, "", ""},
		"a deferred script of the site's":         {pages{"/robots.txt": "User-agent: *\nDisallow: /x/", "/": `<html><script defer src="/x/app.js"></script>`}, "warning blocked-assets /x/app.js", ""},
		"noindex in a template":                   {pages{"/": "<html><template>" + noindex}, "", ""},

		"a stray end tag":     {pages{"/sitemap.xml": "<urlset></url></urlset>"}, "error sitemap-invalid /sitemap.xml", "</url>"},
		"no entries":          {pages{"/sitemap.xml": "<urlset/>"}, "error sitemap-invalid /sitemap.xml", "no entries"},
		"relative entries":    {pages{"/sitemap.xml": "SITE/\n/a\nb.html"}, "error sitemap-invalid /sitemap.xml", "2 relative URLs"},
		"a local site's URLs": {pages{"/sitemap.xml": "https://shop.example/"}, "", "Did not test 1"},
		"closed children":     {pages{"/sitemap.xml": index, "/x/1": "SITE/", "/x/2": "SITE/"}, "warning sitemap-blocked /x/1", "2 sitemaps to"},
		"a closed guess":      {pages{"/robots.txt": "User-agent: *\nDisallow: /*.xml$", "/sitemap.xml": "SITE/"}, "warning sitemap-blocked /sitemap.xml", ""},
		"a closed absence":    {pages{"/robots.txt": "User-agent: *\nDisallow: /*.xml$"}, "", ""},
		"a closed alternate":  {pages{"/sitemap.xml": `<urlset><url><loc>SITE/</loc><x:link rel="alternate" hreflang="de" href="SITE/x/"/></url></urlset>`}, "warning sitemap-url-blocked /x/", ""},

		"the first base":      {pages{"/": `<html><base target="_top"><base href="/x/"><base href="/y/"><script src="a.js"></script>`}, "warning blocked-assets /x/a.js", ""},
		"preloads":            {pages{"/": `<html><link rel="preload" as="font" href="/x/a"><link rel="preload" as="script" href="/x/b"><link rel="prefetch" href="/x/c">`}, "warning blocked-assets /x/a", "2 assets"},
		"an inline import":    {pages{"/": `<html><style>/* @import "/x/no"; */ @import url( /x/a.css );</style>`}, "warning blocked-assets /x/a.css", "1 asset "},
		"a moved style sheet": {pages{"/": `<html><link rel="stylesheet" href="/a">`, "/a": "redirect /x/a"}, "warning blocked-assets /x/a", ""},
		"nested imports":      {pages{"/": `<html><link rel="stylesheet" href="/s/a">`, "/s/a": `@import"b";`, "/s/b": `@import 'a'; @import url("../x/c");`}, "warning blocked-assets /x/c", ""},

		"a preview":          {pages{"/": `<html><meta property="og:image" content="/x/a"><meta name="twitter:image" content="/x/a">`}, "warning blocked-images /x/a", "1 link-preview image to facebookexternalhit, LinkedInBot and Twitterbot"},
		"an icon":            {pages{"/": `<html><link rel="shortcut icon" href="/x/a">`}, "warning blocked-images /x/a", "Googlebot-Image"},
		"closed to a search": {pages{"/robots.txt": "User-agent: Googlebot\nDisallow: /x/", "/": `<html><meta property="og:image" content="/x/a">`}, "", ""},

		"locales":           {pages{"/": `<html><a href="/de/x/">d</a><a href="/pt-BR/x/a">p</a><a href="/js/x/">j</a>`}, "info rule-misses-locale /de/x/", "/de and /pt-BR, so it leaves 2 links"},
		"an allowed locale": {pages{"/robots.txt": "User-agent: *\nDisallow: /x/\nDisallow: /de/\nAllow: /de/x/", "/": `<html><a href="/de/x/">`}, "", ""},

		"a loop": {pages{"/": "redirect /a", "/a": "redirect /b", "/b": "redirect /a"}, "warning audit-incomplete /", "in the loop"},
	} {
		s := &site{pages: pages{"/robots.txt": "User-agent: *\nDisallow: /x/", "/": "<html>"}}
		maps.Copy(s.pages, c.pages)
		report, got := s.audit(t.Context(), t, nil)
		if got != c.want || !strings.Contains(fmt.Sprint(report), c.says) {
			t.Errorf("%s gives %q, want %q with %q, in %v", name, got, c.want, c.says, report)
		}
	}
}

func TestStopsOnALongRetryAfter(t *testing.T) {
	for _, path := range []string{"/sitemap.xml", "/"} {
		s := shop()
		s.pages[path] = "wait 3600"
		report, got := s.audit(t.Context(), t, nil)
		if !strings.Contains(got, "audit-incomplete") || strings.Contains(got, "unreachable") || !strings.Contains(fmt.Sprint(report), "Retry-After") || s.requests[len(s.requests)-1] != path {
			t.Errorf("requested %v, and got %v", s.requests, report)
		}
	}
}

func TestAStatusThatClosesTheSiteToOneCrawler(t *testing.T) {
	s := &site{pages: map[string]string{"/robots.txt": "status 403", "/sitemap.xml": "SITE/", "/": "header noindex"}}
	report, _ := s.audit(t.Context(), t, func(o *Options) { o.Agent = "MJ12bot" })
	if !strings.Contains(fmt.Sprint(report), "The status of") {
		t.Errorf("got %v", report)
	}
}

func TestUndecidedChecksAreReported(t *testing.T) {
	s := &site{pages: map[string]string{"/robots.txt": "User-agent: *\nDisallow: /*a*b\nAllow: /*b*a*c\nDisallow: /*a*b*c\n", "/": "<html>"}}
	_, got := s.audit(t.Context(), t, func(o *Options) { o.steps = 1 })
	if !strings.Contains(got, "warning audit-incomplete /robots.txt") {
		t.Errorf("got %s", got)
	}
}

// loopback gives a client that reaches these servers by their names, and nothing else.
func loopback(servers map[string]*httptest.Server) *http.Client {
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if servers[address] == nil {
			return nil, fmt.Errorf("no test server for %s", address)
		}
		return new(net.Dialer).DialContext(ctx, network, servers[address].Listener.Addr().String())
	}}
	for _, server := range servers {
		if server.TLS != nil {
			transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
		}
	}
	return &http.Client{Transport: transport}
}

func serve(t *testing.T, start func(http.Handler) *httptest.Server, pages map[string]string) *httptest.Server {
	server := start(&site{pages: pages})
	t.Cleanup(server.Close)
	return server
}

func TestEachSchemeHasItsOwnFile(t *testing.T) {
	plain := serve(t, httptest.NewServer, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /a/\nSitemap: https://example.com/a/map\nSitemap: SITE/map", "/": "<html>", "/map": "https://example.com/a/",
	})
	secure := serve(t, httptest.NewTLSServer, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /b", "/a/map": "https://example.com/b"})

	got := run(t, loopback(map[string]*httptest.Server{"example.com:80": plain, "example.com:443": secure}), "http://example.com").Findings
	if len(got) != 1 || got[0].URL != "https://example.com/b" || got[0].Line != 0 || !strings.Contains(got[0].Message, "Line 2 of https://example.com/robots.txt") {
		t.Errorf("got %v", got)
	}
	got = run(t, loopback(map[string]*httptest.Server{"example.com:80": plain}), "http://example.com").Findings
	if len(got) != 2 || got[0].Check != "sitemap-unreachable" || got[1].Check != "audit-incomplete" {
		t.Errorf("without https, got %v", got)
	}
}

func TestAssetsOnAnotherHost(t *testing.T) {
	cdn := serve(t, httptest.NewServer, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /app\nDisallow: /count"})
	home := fmt.Sprintf(`<html><script src="%s/app.js"></script><script async src="%[1]s/count.js"></script><script src="%[1]s/x/a.js"></script>`, cdn.URL)
	own := serve(t, httptest.NewServer, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /x/", "/": home})
	var got []string
	for _, f := range run(t, guard.NewClient(guard.AsFirst), own.URL).Findings {
		got = append(got, fmt.Sprint(f.Severity, " ", f.Line, " ", strings.TrimPrefix(f.URL, cdn.URL)))
	}
	if !slices.Equal(got, []string{"warning 0 /app.js", "info 0 /count.js"}) {
		t.Errorf("got %v", got)
	}
}

func TestOtherHostsAreBounded(t *testing.T) {
	cdn := &site{}
	server := httptest.NewServer(cdn)
	defer server.Close()
	servers, home := map[string]*httptest.Server{}, "<html>"
	for i := range 3 * mostOtherHosts {
		servers[fmt.Sprintf("cdn%d.test:80", i)] = server
		home += fmt.Sprintf(`<script src="//cdn%d.test/a.js"></script>`, i)
	}
	servers["shop.test:80"] = serve(t, httptest.NewServer, map[string]string{"/": home})
	report := run(t, loopback(servers), "http://shop.test")
	if len(cdn.requests) != mostOtherHosts || !strings.Contains(fmt.Sprint(report.Coverage), "past the limit") {
		t.Errorf("requested %v; coverage %v", cdn.requests, report.Coverage)
	}
}
