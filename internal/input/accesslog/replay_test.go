package accesslog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

var robots = syntax.Parse("User-agent: *\nDisallow: /café\nDisallow: /unused\nUser-agent: Wget\nDisallow: /\n")

func line(request, agent string) string {
	return `192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "` + request + `" 200 5 "https://e.example/?q=\"Googlebot\"" "` + agent + `" "-"` + "\n"
}

var log = line(`GET /caf\xC3\xA9/menu HTTP/1.1`, "Mozilla/5.0 (compatible; Googlebot/2.1)") +
	line("GET http://e.example/caf%C3%A9 HTTP/1.1", "Googlebot/2.1") +
	line("HEAD /robots.txt HTTP/2.0", "wget/1.21") +
	line("GET /unused HTTP/1.1", "Mozilla/5.0 (Linux; Android 9; CUBOT X19) Chrome/120") +
	"\n" +
	line(`\x16\x03\x01`, "-") +
	`192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5` + "\n" +
	strings.Repeat("x", 2*longestLine) + "\n" +
	line("GET /café HTTP/1.1", "Mozilla/5.0 (compatible; NewBot/1)") +
	`{"request":{"uri":"/cut`

func TestReplay(t *testing.T) {
	r := New(match.NewDirectory(robots), match.Auto)
	coverage, err := Read(strings.NewReader(log), Options{}, r.Add)
	if err != nil || coverage.Read != 5 || coverage.Unread != 3 || coverage.FirstUnread != 7 {
		t.Errorf("coverage = %+v, %v", coverage, err)
	}
	var got []string
	for _, c := range r.Crawlers() {
		got = append(got, fmt.Sprint(c.Agent, " ", c.Disallowed, "/", c.Requests))
	}
	if want := []string{"Googlebot 2/2", "NewBot 1/1", "Wget 0/1"}; !slices.Equal(got, want) || r.Visitors != 1 {
		t.Errorf("got %v and %d visitors, want %v and 1", got, r.Visitors, want)
	}
	if hit := *r.Crawlers()[0].Hits()[0]; hit != (Hit{2, 2, "/café/menu"}) || !slices.Equal(r.Unhit(), []int{3, 5}) {
		t.Errorf("hit = %+v, unhit = %v", hit, r.Unhit())
	}
}

func TestMadeUpHeadersTakeBoundedMemory(t *testing.T) {
	r := New(match.NewDirectory(robots), match.Auto)
	for i := range 2 * mostHeaders {
		r.Add(Request{URL: "/", Agent: fmt.Sprintf("N%dbot/1", i)})
	}
	if len(r.identifier.byHeader) > mostHeaders || len(r.crawlers) > mostCrawlers+1 || r.Crawlers()[0].Agent != match.Star {
		t.Errorf("%d headers and %d crawlers are kept", len(r.identifier.byHeader), len(r.crawlers))
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(line(`GET /\x4\\" HTTP/1.1`, "GPTBot"))
	f.Add(`{"request":{"uri":"/","headers":{"User-Agent":["a bot"]}}}`)
	for _, sample := range samples {
		f.Add(sample.text)
	}
	f.Fuzz(func(t *testing.T, log string) {
		r := New(match.NewDirectory(robots), match.Auto)
		coverage, _ := Read(strings.NewReader(log), Options{}, r.Add)
		counted := r.Visitors
		for _, c := range r.Crawlers() {
			counted += c.Requests
		}
		if counted != coverage.Read {
			t.Fatalf("%d lines read, %d requests counted", coverage.Read, counted)
		}
	})
}
