package match

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestSpelling(t *testing.T) {
	for _, c := range []struct {
		pattern, url    string
		rfc9309, google bool // whether the pattern matches
	}{
		{"/caf%c3%a9", "/café", true, true},
		{"/café", "/caf%c3%a9", true, true},
		{"/baz", "/%62%61%7A", true, false},
		{"/a/b", "/a%2Fb", false, false},
		{"/a%20b", "/a b", true, true},
		{"/a b", "/a%20b", true, false},
		{"/a%2Ab", "/a*b", true, false},
		{"/a$b", "/a$b", true, true},
		{"/a%24", "/a$", true, false},
		{"/*?f[]=", "/s?f%5B%5D=1", true, false},
		{"/100%", "/100%", true, true},
		{"/r?to=https://x", "/r?to=https%3A%2F%2Fx", true, false},
		{"/r?to=https%3A%2F%2Fx", "/r?to=https://x", true, false},
		{"/*?u=%2F**", "/a?u=/b", true, false},
		{"/*/search/", "/login?next=%2Fen%2Fsearch%2F", false, false},
		{"/*%2Fsearch", "/login?next=%2Fsearch", true, true},
		{"/?a", "HTTP://Example.com:80?a#b", true, true},
		{"/$", "example.com", true, true},
		{"/x", "//example.com/x", false, false},
		{"/go?u=", "example.com/go?u=http://other.example/", true, true},
		{"/", "/robots.txt#top", false, false},
		{"/", "/robots.txt?x", true, true},
	} {
		for d, want := range map[Dialect]bool{RFC9309: c.rfc9309, Google: c.google} {
			if got := !Patterns(d, c.pattern).Allowed(c.url); got != want {
				t.Errorf("%s: %s matches %s = %v", d, c.pattern, c.url, got)
			}
		}
	}
}

func TestGroupSelection(t *testing.T) {
	f := syntax.Parse(strings.Join([]string{
		"User-agent: *", "Disallow: /a", // 1
		"User-agent: googlebot", "Disallow: /b", // 3
		"User-agent: MJ12bot/1.4", "Disallow: /c", // 5
		"User-agent: msnbot", "User-agent: Googlebot/2.1", "Disallow: /d", // 7
		"User-agent: ExampleBot", // 10
	}, "\n"))
	for _, c := range []struct {
		name    string
		dialect Dialect
		lines   []int
	}{
		{"Googlebot", Auto, []int{3, 8}},
		{"Googlebot-Image", Auto, []int{3, 8}},
		{"Googlebot-Image", Google, []int{1}},
		{"Applebot", Auto, []int{3, 8}},
		{"bingbot", Auto, []int{7}},
		{"AdsBot-Google", Auto, nil},
		{"AdsBot-Google", Google, []int{1}},
		{"Google-Extended", Auto, []int{1}},
		{"mj12bot", Auto, []int{5}},
		{"MJ12bot", RFC9309, []int{1}},
		{"Mozilla/5.0 (compatible; Googlebot/2.1)", Auto, []int{3, 8}},
		{"Mozilla/5.0 (compatible; ExampleBot/1.0)", Auto, []int{10}},
		{"ExampleBot/1.0 (+https://example.com)", Auto, []int{10}},
		{"*", Auto, []int{1}},
		{"", Auto, []int{1}},
	} {
		a := Resolve(c.name, c.dialect)
		for _, m := range []*Matcher{New(f, a), NewDirectory(f).Matcher(a)} {
			var lines []int
			for _, g := range m.groups {
				lines = append(lines, g.Named)
			}
			if !slices.Equal(lines, c.lines) {
				t.Errorf("%q in %s follows the groups on %v, want %v", c.name, c.dialect, lines, c.lines)
			}
		}
	}
}

// With backtracking this would not end.
func TestManyStars(t *testing.T) {
	rules := Patterns(Google, "/"+strings.Repeat("*a", 500)+"b$")
	path := "/" + strings.Repeat("a", 60000)
	if !rules.Allowed(path) || rules.Allowed(path+"b") {
		t.Error("wrong verdict")
	}
}
