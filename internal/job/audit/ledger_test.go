package audit

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// soundSite makes the audit send each kind of request, and has no mistake.
func soundSite() *site {
	return &site{pages: map[string]string{
		"/robots.txt": "User-agent: *\nContent-Signal: ai-train=no\nDisallow: /x/\nSitemap: SITE/index.xml",
		"/index.xml":  "<sitemapindex><sitemap><loc>SITE/pages.txt</loc></sitemap></sitemapindex>",
		"/pages.txt":  "SITE/a",
		"/":           `<html><link rel="stylesheet" href="/a.css"><script src="/a.js"></script><link rel="icon" href="/a.png"><a href="/moved">`,
		"/moved":      "redirect /b",
		"/a":          "<html>", "/b": "<html>", "/a.css": `@import "b.css";`, "/b.css": "p {}", "/a.js": "1", "/a.png": "1", tdmPath: "[]",
	}}
}

func TestNoRequestFailsWithoutAGap(t *testing.T) {
	whole := soundSite()
	if report, _ := whole.audit(t.Context(), t, nil); report.Outcome() != account.Clean || len(whole.requests) != len(whole.pages) {
		t.Fatalf("requested %v, and got %v", whole.requests, report)
	}
	for path := range maps.Keys(whole.pages) {
		for _, failure := range []string{"status 500", "status 503", "status 429", "status 403", "challenge", "wait 3600", "dropped"} {
			if failure == "status 403" && (path == "/robots.txt" || path == tdmPath) {
				continue // it means that there is no such file
			}
			s := soundSite()
			s.pages[path] = failure
			s.onServe = func(asked string) {
				if s.pages[asked] == "dropped" {
					panic(http.ErrAbortHandler)
				}
			}
			if report, _ := s.audit(t.Context(), t, nil); report.IsWhole() || report.Outcome() != account.Found {
				t.Errorf("%s at %s gives %v", failure, path, report)
			}
		}
	}
}

func TestAnUnreadFileOfAnotherHostIsAGap(t *testing.T) {
	cdn := serve(t, httptest.NewServer, map[string]string{"/robots.txt": "status 500"})
	s := &site{pages: map[string]string{"/": `<html><script src="` + cdn.URL + `/a.js"></script>`}}
	if report, _ := s.audit(t.Context(), t, nil); len(report.Gaps) != 1 || report.Gaps[0].Input != cdn.URL+"/robots.txt" {
		t.Errorf("got %v", report)
	}
}

func TestIgnoreAndFailOnDecideTheOutcome(t *testing.T) {
	for _, c := range []struct {
		path, answer, ignore string
		failOn               lint.Severity
		want                 account.Outcome
	}{
		{"/b", "status 404", "", lint.Warning, account.Clean},
		{"/a", "status 500", "", lint.Error, account.Incomplete},
		{"/b", "status 500", "audit-incomplete", lint.Warning, account.Clean},
		{"/a", "header noindex", "", lint.Error, account.Clean},
		{"/pages.txt", "status 500", "", lint.Error, account.Found},
		{"/pages.txt", "status 500", "", lint.Error + 1, account.Incomplete},
		{"/pages.txt", "status 500", "sitemap-unreachable", lint.Warning, account.Incomplete},
		{"/pages.txt", "status 404", "sitemap-unreachable", lint.Warning, account.Clean},
	} {
		s := soundSite()
		s.pages[c.path] = c.answer
		report, _ := s.audit(t.Context(), t, func(o *Options) { o.Ignore, o.FailOn = []string{c.ignore}, c.failOn })
		if report.Outcome() != c.want || slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return f.Check == c.ignore }) {
			t.Errorf("%+v gives %s: %v", c, report.Outcome(), report)
		}
	}
}

func TestCredentialsInTheAddress(t *testing.T) {
	s := soundSite()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		s.ServeHTTP(w, r)
	}))
	defer server.Close()
	for password, isRight := range map[string]bool{"secret": true, "old-secret": false} {
		address := strings.Replace(server.URL, "//", "//ann:"+password+"@", 1)
		report := run(t, server.Client(), address)
		loaded, err := Load(t.Context(), server.Client(), "robotsmith/test", address)
		said := fmt.Sprint(report, loaded, err)
		if report.IsWhole() != isRight || (len(report.Access) > 0) != isRight || (err == nil) != isRight ||
			strings.Contains(said, download.ErrLogin.Error()) == isRight || strings.Contains(said, "secret") {
			t.Errorf("%s gives %s", password, said)
		}
	}
}
