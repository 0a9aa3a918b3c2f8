package audit

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestWhatWasNotReadIsNotBlamed(t *testing.T) {
	for _, c := range []struct{ path, answer, findings, says string }{
		{"/sitemap.xml", "challenge", "warning audit-incomplete /sitemap.xml", "challenged the audit itself"},
		{"/robots.txt", "challenge", "warning audit-incomplete /robots.txt", "challenged the audit itself"},
		{"/", "challenge", "warning audit-incomplete /", "challenged the audit itself"},
		{"/", "status 403", "warning audit-incomplete /", "status 403"},
		{"/", "redirect /", "warning audit-incomplete /", "redirects without end"},
		{"/sitemap.xml", "\x1f\x8b", "error sitemap-unreachable /sitemap.xml", "gzip data is damaged"},
	} {
		s := &site{pages: map[string]string{"/robots.txt": "Sitemap: SITE/sitemap.xml", "/sitemap.xml": "SITE/", "/": "<html>"}}
		s.pages[c.path] = c.answer
		if report, got := s.audit(t.Context(), t, nil); got != c.findings || !strings.Contains(fmt.Sprint(report), c.says) {
			t.Errorf("%s at %s gives %v", c.answer, c.path, report)
		}
	}
}

func TestTheTimeLimitBlamesNoSitemap(t *testing.T) {
	s := &site{pages: map[string]string{}}
	for i := range 102 {
		s.pages["/robots.txt"] += fmt.Sprintf("Sitemap: SITE/%d.xml\n", i)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	report, got := s.audit(ctx, t, func(o *Options) { o.Rate = 0.01 })
	if got != "warning audit-incomplete /" || !strings.Contains(report.Findings[0].Message, "ran out of time") {
		t.Errorf("got %v", report)
	}
}

func TestStoppedBeforeTheFileIsRead(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if report, got := shop().audit(ctx, t, nil); got != "warning audit-incomplete /" || len(report.Access) > 0 {
		t.Errorf("got %v", report)
	}
}

func TestASiteWithoutItsScheme(t *testing.T) {
	run := func(address string) string {
		options := Defaults(&http.Client{Transport: &http.Transport{}}, "robotsmith/test")
		options.Rate = 1e6
		report, err := Run(t.Context(), address, options)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(report)
	}
	plain := httptest.NewServer(shop())
	defer plain.Close()
	mute := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer mute.Close()
	selfSigned := httptest.NewUnstartedServer(shop())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	host := func(s *httptest.Server) string { return s.Listener.Addr().String() }

	for _, c := range []struct{ site, says, omits string }{
		{host(plain), "read over http, as https gives no answer", "robots-unreachable"},
		{"https://" + host(plain), "does not speak https", "over http"},
		{host(selfSigned), "certificate is not signed", "over http"},
		{host(mute), "no answer over http either", "read over http"},
		{host(mute), "audit-incomplete", "EOF"},
	} {
		if got := run(c.site); !strings.Contains(got, c.says) || strings.Contains(got, c.omits) {
			t.Errorf("want %q without %q in %s", c.says, c.omits, got)
		}
	}
}

func TestLoadOpensOnlyARobotsFile(t *testing.T) {
	for _, c := range []struct{ robots, other, says string }{
		{"User-agent: *", "", "loaded"},
		{"# nothing yet", "", "loaded"},
		{"redirect /other", "User-agent: *", "loaded [The request was redirected to SITE/other.]"},
		{"<!doctype html><title>App</title>", "", "gives a web page"},
		{"redirect /other", "<html><form>", "not a robots.txt. The request was redirected to SITE/other."},
		{"redirect /other", "Please sign in", "gives a web page"},
		{"redirect /other", "status 401", "redirected to SITE/other."},
		{"challenge", "", "with a challenge"},
	} {
		server := httptest.NewServer(&site{pages: map[string]string{"/robots.txt": c.robots, "/other": c.other}})
		loaded, err := Load(t.Context(), server.Client(), "robotsmith/test", server.URL)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint("loaded ", loaded.Notes)
		}
		if !strings.Contains(strings.ReplaceAll(got, server.URL, "SITE"), c.says) {
			t.Errorf("%q then %q gives %s", c.robots, c.other, got)
		}
		server.Close()
	}
}
