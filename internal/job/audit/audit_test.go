package audit

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// site serves pages by path. SITE in a page stands for its address, and a page
// may be "status N", "redirect TO", "challenge", "wait SECONDS" or "header VALUE".
type site struct {
	pages    map[string]string
	onServe  func(path string)
	mu       sync.Mutex
	requests []string
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.requests = append(s.requests, r.URL.Path); s.onServe != nil {
		s.onServe(r.URL.Path)
	}
	page, ok := s.pages[r.URL.Path]
	switch verb, rest, _ := strings.Cut(page, " "); {
	case !ok || r.UserAgent() != "robotsmith/test":
		http.NotFound(w, r)
	case verb == "status":
		status, _ := strconv.Atoi(rest)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
	case verb == "redirect":
		http.Redirect(w, r, rest, http.StatusFound)
	case verb == "challenge":
		w.Header().Set("Cf-Mitigated", "challenge")
		w.WriteHeader(http.StatusForbidden)
	case verb == "wait":
		w.Header().Set("Retry-After", rest)
		w.WriteHeader(http.StatusTooManyRequests)
	case verb == "untyped":
		w.Header()["Content-Type"] = nil
		io.WriteString(w, rest)
	case verb == "header":
		w.Header().Set("X-Robots-Tag", rest)
	default:
		io.WriteString(w, strings.ReplaceAll(page, "SITE", "http://"+r.Host))
	}
}

// audit returns the report, and its findings as "severity check path".
func (s *site) audit(ctx context.Context, t *testing.T, change func(*Options)) (*Report, string) {
	t.Helper()
	server := httptest.NewServer(s)
	defer server.Close()
	options := Defaults(server.Client(), "robotsmith/test")
	if options.Rate = 1e6; change != nil {
		change(&options)
	}
	report, err := Run(ctx, server.URL+"/any/page", options)
	if err != nil {
		t.Fatal(err)
	}
	var findings []string
	for _, f := range report.Findings {
		findings = append(findings, fmt.Sprint(f.Severity, " ", f.Check, " ", strings.TrimPrefix(f.URL, server.URL)))
	}
	slices.Sort(findings)
	return report, strings.Join(findings, ", ")
}

func TestTheAnswerForRobotsTxt(t *testing.T) {
	for answer, want := range map[string]string{
		"User-agent: *\nDisallow: /a/":     "",
		"<html><body>app":                  "error html-not-robots /robots.txt",
		"status 404":                       "info robots-missing /robots.txt",
		"status 403":                       "warning robots-missing /robots.txt",
		"status 429":                       "error robots-unreachable /robots.txt, warning audit-incomplete /",
		"status 503":                       "error robots-unreachable /robots.txt, warning audit-incomplete /",
		"redirect /moved":                  "info robots-redirect /robots.txt",
		"redirect /robots.txt":             "error robots-redirect /robots.txt",
		"Sitemap: SITE/missing.xml":        "error sitemap-unreachable /missing.xml",
		"Sitemap: SITE/\nSitemap: SITE/up": "error sitemap-unreachable /",
	} {
		s := &site{pages: map[string]string{"/robots.txt": answer, "/moved": "User-agent: *", "/": "<html>", "/up": "SITE/"}}
		if _, got := s.audit(t.Context(), t, nil); got != want {
			t.Errorf("%q gives %q, want %q", answer, got, want)
		}
	}
}

func shop() *site {
	return &site{pages: map[string]string{
		"/robots.txt":  "User-agent: *\nDisallow: /old/\nDisallow: /build/\n\nUser-agent: GPTBot\nDisallow: /\n",
		"/sitemap.xml": `<sitemapindex><sitemap><loc>SITE/sitemap.xml</loc></sitemap><sitemap><loc>SITE/pages.txt</loc></sitemap></sitemapindex>`,
		"/pages.txt":   "SITE/old/a\nSITE/new\nhttps://other.example/old/\nSITE/gone",
		"/":            `<html><link rel="Stylesheet" href="build/a.css"><a href="/old/b#top">b</a><a href="/old/c">c</a>`,
		"/new":         `<html><meta name="robots" content="noindex"><base href="/build/"><script src="b.js"></script>`,
		"/old/a":       `<html><script src="/old/unseen.js"></script><META NAME="Googlebot" content="NoIndex, follow">`,
		"/old/b":       "header nofollow, googlebot: none",
		"/old/c":       "redirect /new",
	}}
}

func TestAChangedSignalDiffers(t *testing.T) {
	const file = "User-agent: *\nContent-Signal: ai-train=%s\nDisallow: /x/\n"
	report, _ := probeSite(t.Context(), t, fmt.Sprintf(file, "yes"), only("", "/", answers(200, "<html>")), func(o *Options) {
		o.Probe, o.Expected = false, match.NewDirectory(syntax.Parse(fmt.Sprintf(file, "no")))
	})
	if len(report.Findings) != 1 || report.Findings[0].Check != "served-differs" || !strings.Contains(report.Findings[0].Message, `"ai-train=no" to "ai-train=yes"`) {
		t.Errorf("findings = %v", report.Findings)
	}
}

func TestSiteChecks(t *testing.T) {
	report, got := shop().audit(t.Context(), t, func(o *Options) {
		o.Expected = match.NewDirectory(syntax.Parse("User-agent: *\nDisallow: /old/\nDisallow: /build/\n"))
	})
	want := "error served-differs /robots.txt, info ai-training-gaps /robots.txt, warning blocked-assets /build/a.css, warning noindex-hidden /old/a, warning noindex-hidden /old/b, warning noindex-on-open-page /new, warning sitemap-url-blocked /old/a, warning sitemap-url-not-content /gone"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	text := fmt.Sprint(report)
	for _, part := range []string{"2 assets", "Read 2 sitemaps and tested 3 URLs", "Did not test 1 sitemap URL", "Sampled 4 pages (2 disallowed)", "/gone (it answers with status 404)"} {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, text)
		}
	}
	if !slices.Equal(report.Access[prove.Closed], []string{"GPTBot"}) || len(report.Access[prove.Open]) > 0 {
		t.Errorf("access = %v", report.Access)
	}
}

func TestSkipDisallowedFetchesNone(t *testing.T) {
	s := shop()
	s.pages["/new"] = "redirect /old/b"
	report, _ := s.audit(t.Context(), t, func(o *Options) { o.SkipDisallowed = true })
	if requests := strings.Join(s.requests, " "); strings.Contains(requests, "/old/") || !strings.Contains(fmt.Sprint(report.Coverage), "no disallowed page") {
		t.Errorf("requested %s; coverage %v", requests, report.Coverage)
	}
}

func TestSampleIsBounded(t *testing.T) {
	s := shop()
	for i := range 500 {
		s.pages["/pages.txt"] += fmt.Sprintf("\nSITE/p/%d", i)
	}
	const fixed, redirect = 4, 1 // robots.txt, two sitemaps and the home page; /old/c
	if s.audit(t.Context(), t, func(o *Options) { o.Pages = 4 }); len(s.requests) > fixed+4+redirect {
		t.Errorf("requested %v", s.requests)
	}
}

func TestBacksOffAndTriesAgain(t *testing.T) {
	s := shop()
	answers := []string{"status 429", "status 503", s.pages["/pages.txt"]}
	s.onServe = func(path string) {
		if path == "/pages.txt" {
			s.pages[path], answers = answers[0], answers[1:]
		}
	}
	if _, got := s.audit(t.Context(), t, nil); !strings.Contains(got, "sitemap-url-blocked") || strings.Contains(got, "sitemap-unreachable") {
		t.Errorf("got %s", got)
	}
}

func TestInterruptedAuditReportsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := shop()
	s.onServe = func(path string) {
		if path == "/" {
			cancel()
		}
	}
	if report, got := s.audit(ctx, t, nil); !strings.Contains(got, "sitemap-url-blocked") || !strings.Contains(fmt.Sprint(report.Coverage), "interrupted") {
		t.Errorf("got %s; coverage %v", got, report.Coverage)
	}
}
