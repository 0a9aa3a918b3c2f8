package crawl

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// site answers with what pages gives for a path and query, and with 404 for "". A page that
// starts with a number and a space is that status, with the rest as its Location.
type site struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
}

func serve(t *testing.T, pages func(path string) string) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Method+" "+r.RequestURI)
		s.mu.Unlock()
		body := strings.ReplaceAll(pages(r.RequestURI), "SITE", "http://"+r.Host)
		var status int
		var location string
		if n, _ := fmt.Sscanf(body, "%d %s", &status, &location); n == 2 {
			w.Header().Set("Location", location)
			w.Header().Set("Retry-After", location)
			w.WriteHeader(status)
		} else if body == "" {
			http.NotFound(w, r)
		} else {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, body)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func fixed(pages map[string]string) func(string) string {
	return func(path string) string { return pages[path] }
}

func links(paths ...string) (html string) {
	for _, path := range paths {
		html += fmt.Sprintf(`<a href="%s">see</a>`, path)
	}
	return html
}

func numbered(format string, from, to int) (paths []string) {
	for i := from; i <= to; i++ {
		paths = append(paths, fmt.Sprintf(format, i))
	}
	return paths
}

func options() Options {
	o := Defaults(http.DefaultClient, "robotsmith/test")
	o.Rate = 1e6
	return o
}

func (s *site) crawl(t *testing.T, o Options) *Result {
	t.Helper()
	r, err := Run(t.Context(), s.URL, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestItRequestsOnlyWhatItMay(t *testing.T) {
	other := serve(t, fixed(nil))
	s := serve(t, fixed(map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /private\nSitemap: " + other.URL + "/s.xml\nSitemap: SITE/moved.xml\n",
		"/moved.xml":  "301 " + other.URL + "/s.xml",
		"/": links("/private/a", "/away", "/in", other.URL+"/page", "/logout", "/a?do=x", "/a?delete=1") + `<a href="/b" data-method="post">b</a>` + `<a href="/x1">Delete this</a>` +
			`<form action="/send" method="get"></form><img src="/picture.png">`,
		"/away": "302 " + other.URL + "/page", "/in": "302 /private/b", "/x1": "302 /x2",
	}))
	always := []string{"/robots.txt", "/moved.xml", "/", "/away", "/in"}
	actions := []string{"/logout", "/a?do=x", "/x1", "/x2"}
	login := new(download.Login)
	login.AddHeader("Cookie: a=b")
	for name, c := range map[string]struct {
		change func(*Options)
		want   []string
	}{
		"by default":       {func(*Options) {}, slices.Concat(always, actions)},
		"logged in":        {func(o *Options) { o.Login = login }, always},
		"ignoring robots":  {func(o *Options) { o.IgnoreRobots = true }, slices.Concat(always, actions, []string{"/private/a", "/private/b"})},
		"with a low limit": {func(o *Options) { o.Pages = 1 }, always[:3]},
	} {
		o := options()
		c.change(&o)
		s.requests = nil
		r := s.crawl(t, o)
		var want []string
		for _, path := range c.want {
			want = append(want, "GET "+path)
		}
		slices.Sort(want)
		if slices.Sort(s.requests); !slices.Equal(s.requests, want) || len(other.requests) > 0 || r.Outcome() != account.Clean {
			t.Errorf("%s: requests %q and %q elsewhere, with the gaps %v", name, s.requests, other.requests, r.Gaps)
		}
	}
}

func TestWhatItCannotSeeIsAGap(t *testing.T) {
	many := links(numbered("/a/%d", 1, 30)...)
	for says, pages := range map[string]func(string) string{
		"empty without scripts":  fixed(map[string]string{"/": `<div id="app"></div><script src="/app.js"></script>`}),
		"home page says noindex": fixed(map[string]string{"/": "302 /en/", "/en/": `<meta name="robots" content="noindex">` + links("/a"), "/a": "Tea"}),
		"sitemap":                fixed(map[string]string{"/": "Tea", "/robots.txt": "Sitemap: SITE/s.xml", "/s.xml": "500 x"}),
		"no more requests":       fixed(map[string]string{"/": many, "/a/1": "429 3600"}),
		"requests failed":        fixed(map[string]string{"/": links("/a"), "/a": "500 x"}),
	} {
		if r := serve(t, pages).crawl(t, options()); r.Outcome() != account.Incomplete || !strings.Contains(fmt.Sprint(r.Site.Gaps), says) {
			t.Errorf("no gap says %q: %v", says, r.Site.Gaps)
		}
	}
}

func TestItRefusesASiteWithoutAPage(t *testing.T) {
	other := serve(t, fixed(nil))
	for says, pages := range map[string]map[string]string{
		"--ignore-robots": {"/robots.txt": "User-agent: *\nDisallow: /\n", "/": "Tea"},
		"no crawler may":  {"/robots.txt": "500 x", "/": "Tea"},
		"status 404":      {},
		other.URL:         {"/": "301 " + other.URL},
	} {
		if _, err := Run(t.Context(), serve(t, fixed(pages)).URL, options()); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestAnInterruptedCrawlKeepsWhatItHas(t *testing.T) {
	s := serve(t, func(path string) string { return "<p>" + path + links(numbered("/a/%d", 1, 30)...) })
	ctx, stop := context.WithCancel(t.Context())
	o := options()
	o.Progress = func(p Progress) {
		if len(p.Snapshot().Pages) == 5 {
			stop()
		}
	}
	r, err := Run(ctx, s.URL, o)
	if stop(); err != nil || len(r.Site.Pages) != 5 || r.Site.Ended != crawled.CutShort || r.IsWhole() {
		t.Errorf("got %v and %+v", err, r)
	}
}

func TestTheServedFileIsKeptExactlyOrDoubted(t *testing.T) {
	const latin = "User-agent: *\nDisallow: /b\xFCcher/\n"
	for served, want := range map[string]struct {
		text     string
		isUnread bool
	}{latin: {latin, false}, "": {"", false}, "403 x": {"", true}, "<!doctype html><html><title>Just a moment</title></html>": {"", true}} {
		var file bytes.Buffer
		serve(t, fixed(map[string]string{"/robots.txt": served, "/": "Tea"})).crawl(t, options()).Site.Write(&file)
		if s, err := crawled.Read(&file); err != nil || s.Robots != want.text || (s.RobotsUnread != "") != want.isUnread {
			t.Errorf("%q gives %+v, %v", served, s, err)
		}
	}
}

func TestAPictureIsKnownByItsUse(t *testing.T) {
	s := serve(t, fixed(map[string]string{"/": `Tea<img src="/photo/7"><iframe src="/map/7"></iframe>`})).crawl(t, options()).Site
	if !s.IsImage("/photo/7") || s.IsImage("/map/7") {
		t.Errorf("got %+v", s.Pages)
	}
}

func TestTheSitesDelayLowersTheRate(t *testing.T) {
	c := &crawler{Options: options()}
	s := serve(t, fixed(map[string]string{"/robots.txt": "User-agent: *\nCrawl-delay: 4\n"}))
	if _, err := c.readRobots(t.Context(), s.URL); err != nil || c.Rate != 0.25 {
		t.Errorf("got %v and a rate of %v", err, c.Rate)
	}
}
