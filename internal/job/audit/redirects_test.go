package audit

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/live/download"
)

// The guard knows a redirect by Request.Response, and keeps one from a public address out of private networks.
func TestTheTransportIsToldOfEveryRedirect(t *testing.T) {
	for name, pages := range map[string]map[string]string{
		"an image":  {"/": `<html><link rel="icon" href="/a">`},
		"a script":  {"/": `<html><script src="/a"></script>`},
		"a sitemap": {"/": "<html>", "/robots.txt": "Sitemap: SITE/a"},
	} {
		other := serve(t, httptest.NewServer, map[string]string{"/b": "1"})
		pages["/a"] = "redirect " + other.URL + "/b"
		own := serve(t, httptest.NewServer, pages)
		var marked []string
		client := &http.Client{Transport: download.TransportFunc(func(r *http.Request) (*http.Response, error) {
			if r.Response != nil && r.Response.Request.URL.String() == own.URL+"/a" {
				marked = append(marked, strings.TrimPrefix(r.URL.String(), other.URL))
			}
			return own.Client().Transport.RoundTrip(r)
		})}
		if run(t, client, own.URL); !slices.Equal(marked, []string{"/robots.txt", "/b"}) {
			t.Errorf("for %s, only %v came as redirects", name, marked)
		}
	}
}

func TestRedirectsOnAnotherHost(t *testing.T) {
	for name, c := range map[string]struct{ robots, answer, want, requests, says string }{
		"closed at the third hop": {"User-agent: *\nDisallow: /c", "redirect /c", "warning blocked-assets /a", "/robots.txt /b", "/c, which"},
		"closed to the audit":     {"User-agent: robotsmith\nDisallow: /", "redirect /c", "", "/robots.txt", "1 file that the audit itself may not fetch"},
		"refused":                 {"", "status 403", "", "/robots.txt /b", "/b (it answers with status 403)"},
		"asked to wait":           {"", "wait 3600", "", "/robots.txt /b", "Sampled 2 pages"},
	} {
		cdn := &site{pages: map[string]string{"/robots.txt": c.robots, "/b": c.answer}}
		server := httptest.NewServer(cdn)
		s := &site{pages: map[string]string{"/robots.txt": "User-agent: *\nDisallow: /x/", "/": `<html><script src="/a"></script><a href="/p">`, "/p": "<html>", "/a": "redirect " + server.URL + "/b"}}
		report, got := s.audit(t.Context(), t, nil)
		server.Close()
		if got != c.want || strings.Join(cdn.requests, " ") != c.requests || !strings.Contains(fmt.Sprint(report), c.says) {
			t.Errorf("%s requests %v, and gives %v", name, cdn.requests, report)
		}
	}
}

func TestRequestsForFilesAreBounded(t *testing.T) {
	home := `<html><script>fetch("/action")</script>`
	for i := range 3 * mostFiles {
		home += fmt.Sprintf(`<script src="/%d.js"></script><link rel="stylesheet" href="/%[1]d.css"><meta property="og:image" content="/%[1]d.png">`, i)
	}
	s := &site{pages: map[string]string{"/robots.txt": "User-agent: *\nDisallow: /29.js", "/": home}}
	report, got := s.audit(t.Context(), t, nil)
	const fixed = 3 // robots.txt, the sitemap and the home page
	if len(s.requests) != fixed+3*mostFiles || slices.Contains(s.requests, "/action") || got != "warning blocked-assets /29.js" ||
		!strings.Contains(fmt.Sprint(report.Coverage), "20 images, 19 other assets and 20 style sheets past the limit") {
		t.Errorf("requested %v, and got %v", s.requests, report)
	}
}

func TestAClosedAddressAmongAPagesRedirects(t *testing.T) {
	const sitemap = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>SITE/a</loc></url></urlset>`
	for name, c := range map[string]struct {
		pages map[string]string
		want  string
	}{
		"home, on the way": {map[string]string{"/": "redirect /cart/check"}, "blocks-home-page"},
		"home, at the end": {map[string]string{"/": "redirect /cart/"}, "blocks-home-page"},
		"home, all open":   {map[string]string{"/": "redirect /open"}, ""},
		"listed":           {map[string]string{"/": "<html>", "/sitemap.xml": sitemap, "/a": "redirect /cart/check"}, "sitemap-url-blocked"},
		"only linked":      {map[string]string{"/": `<html><a href="/a">`, "/a": "redirect /cart/check"}, ""},
	} {
		maps.Copy(c.pages, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /cart/", "/cart/check": "redirect /open", "/cart/": "<html>", "/open": "<html>"})
		report, _ := (&site{pages: c.pages}).audit(t.Context(), t, nil)
		got := ""
		for _, f := range report.Findings {
			if f.Line == 2 && strings.Contains(f.Message, "Googlebot cannot reach") {
				got += f.Check
			}
		}
		if got != c.want {
			t.Errorf("%s gives %v", name, report.Findings)
		}
	}
}
