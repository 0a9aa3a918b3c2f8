package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const liveFile = "User-agent: *\nDisallow: /old/ # retired\n"

// liveSite is a small site, whose answers a test may replace.
type liveSite struct {
	*httptest.Server
	replaced sync.Map // handlers by path
}

func newLiveSite(t *testing.T) *liveSite {
	s := &liveSite{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler, ok := s.replaced.LoadAndDelete(r.URL.Path); ok {
			handler.(http.HandlerFunc)(w, r)
			return
		}
		pages := map[string]string{"/robots.txt": liveFile, "/sitemap.xml": s.URL + "/old/a", "/login": "<html><form>"}
		io.WriteString(w, pages[r.URL.Path])
	}))
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

func (s *liveSite) answerOnce(path string, handler http.HandlerFunc) { s.replaced.Store(path, handler) }

func TestLiveSiteOnTheStaticPage(t *testing.T) {
	t.Parallel()
	p := open(t, "wasm")
	p.click("Open", "Load from a site…")
	p.shows("#results", "Paste a robots.txt", "robotsmith serve")
	p.inspectEverywhere("static-live")
	p.click("Open", "Paste a robots.txt…")
	p.fill("Text to open", strings.ReplaceAll(liveFile, "\n", "\r"))
	p.click("Open this text")
	p.hasText(liveFile)
}

func TestLiveSite(t *testing.T) {
	t.Parallel()
	site, p := newLiveSite(t), open(t, "serve")
	draft := p.text()
	p.click("Open", "Load from a site…")
	p.focuses("Address of the site")
	p.fill("Address of the site", strings.TrimPrefix(site.URL, "http://"))

	// A login page is not opened.
	site.answerOnce("/robots.txt", http.RedirectHandler("/login", http.StatusFound).ServeHTTP)
	p.click("Load its file")
	p.shows("#live [role=alert]", "not a robots.txt", "redirected to "+site.URL+"/login")
	p.hasText(draft)

	// A file that lands among keystrokes takes none of them.
	release := make(chan bool, 1)
	site.answerOnce("/robots.txt", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			io.WriteString(w, liveFile)
		case <-r.Context().Done():
		}
	})
	p.click("Load its file", "css .cm-line")
	p.keys("#be")
	release <- true
	p.shows("#live", "arrived while you were working")
	p.keys("fore")
	p.holds("#before")
	p.click("Open it as a new draft")
	p.hasText(liveFile)

	// Stop keeps what was found.
	site.answerOnce("/", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	p.click("Audit the site")
	p.shows("#live", "Reading page 1")
	p.click("Stop")
	p.shows("#live .report", "Audit of "+site.URL, "read over http", "sitemap-url-blocked", "Line 2 as served Disallow: /old/ # retired", "was stopped before it had read any page")
	if eval[bool](p, `return !!find("css #live .outcome.good") || !Date.parse(find("css #live time").dateTime)`) {
		t.Error("the report is green, or has no time")
	}
	if report := p.download("robots-audit.html", "Download the report"); !strings.Contains(report, "sitemap-url-blocked") {
		t.Errorf("the report is\n%.500s", report)
	}

	// With the user at rest, the file opens at once.
	site.answerOnce("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "User-agent: a\n") })
	p.click("Load its file")
	p.hasText("User-agent: a\n")
}
