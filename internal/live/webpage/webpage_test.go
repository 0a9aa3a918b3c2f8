package webpage

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, body string, header ...string) Page {
	t.Helper()
	answer := &http.Response{Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body)), Request: httptest.NewRequest("GET", "http://a.test/dir/", nil)}
	for pair := range slices.Chunk(header, 2) {
		answer.Header.Add(pair[0], pair[1])
	}
	p, err := Read(answer, []string{"googlebot"})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNeeds(t *testing.T) {
	for body, want := range map[string]string{
		`<img src=/a srcset="/w_1,h_2/b 1x, /c 2x,/d">`:                                    "/a /w_1,h_2/b /c /d",
		`<style>@import "/a"; /* url(/no) */ p { background: url('/b') }</style>`:          "/a /b",
		`<p style="background: url(a); filter: url(#no)">`:                                 "/dir/a",
		"<script>fetch(`/a/${id}`); fetch('/no', {method: 'POST'}); fetch(no)</script>":    "/a/",
		`<script>x.open("GET", "/a"); $.getJSON("/b"); map.get("no")</script>`:             "/a /b",
		`<link rel=alternate type=application/rss+xml href=/a><link rel=alternate href=n>`: "/a",
		`<template><img src=/no></template><base href=/b/><script src=a></script>`:         "/b/a",
	} {
		var got []string
		for _, need := range read(t, body).Needs {
			got = append(got, strings.TrimPrefix(need.URL, "http://a.test"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s needs %q, want %s", body, got, want)
		}
	}
}

func TestHeadersCountForAnyType(t *testing.T) {
	p := read(t, "<a href=/no>", "Content-Type", "application/pdf", "X-Robots-Tag", "googlebot: none", "Link", `</x>; rel=preload, </a>; rel="canonical"`)
	if p.Noindex == "" || !p.Nofollow || p.Canonical != "http://a.test/a" || len(p.Links) > 0 {
		t.Errorf("got %+v", p)
	}
}

func TestTheFingerprintIsOfTheMainTextInAnyOrder(t *testing.T) {
	list := read(t, "<nav>One</nav><li>Tea 1<li>Pot 2").Text.Fingerprint
	for body, isSame := range map[string]bool{
		"<nav>Two</nav><li>Pot 2<li>Tea 1<footer>Now</footer>": true,
		"Outside<main><li>Tea 1<li>Pot 2</main>":               true,
		"<li>Tea 2<li>Pot 1":                                   false,
		"<li>Tea 1<li>Pot 2<img src=/a>":                       false,
	} {
		if got := read(t, body).Text.Fingerprint == list; got != isSame {
			t.Errorf("%s is the same: %v", body, got)
		}
	}
}
