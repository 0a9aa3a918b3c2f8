package explain

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestVerdict(t *testing.T) {
	f := syntax.Parse("User-agent: *\nDisallow: /a\nDisallow: /a/\nAllow: /a/b # open\nDisallow: /t\nAllow: /t\n")
	m := match.NewDirectory(f).For("Googlebot")
	for url, want := range map[string]string{
		"/a/b":        "Line 4 (Allow: /a/b) wins because it is longer than the rule on line 3.",
		"/a/c":        "Line 3 (Disallow: /a/) is the longest rule that matches.",
		"/ab":         "Line 2 (Disallow: /a) is the only rule that matches.",
		"/t":          "Line 6 (Allow: /t) is as long as the rule on line 5, and Allow wins a tie.",
		"/z":          "No rule matches, so it is allowed.",
		"/robots.txt": "Crawlers may always fetch /robots.txt itself.",
	} {
		if got := Verdict(m, f, url).Reason; got != want {
			t.Errorf("%s: %s", url, got)
		}
	}
	e := Verdict(m, f, "/a/b")
	if !slices.Equal(e.Lost, []int{3, 2}) || e.GroupReason != "No group names Googlebot, so it follows the * group on line 1." {
		t.Errorf("got %+v", e)
	}
}

func TestVerdictNamesGooglesReading(t *testing.T) {
	const start, kept = "User-agent: *\n", "Disallow: /html/E1"
	comment := "#" + strings.Repeat(" ", syntax.GoogleMaxSize-len(start)-len(kept)-2) + "\n"
	for _, c := range []struct{ rules, url, want string }{
		{comment + kept + "2243/\n", "/html/E13838/", "Line 3 (Disallow: /html/E12243/, which Google cuts short to /html/E1) is the only rule that matches."},
		{"Disallow: /\nAllow: /a/index.html\n", "/a/", "Line 3 (Allow: /a/index.html, which Google takes to allow /a/ too) wins because it is longer than the rule on line 2."},
		{"Allow: /a/index.html\n", "/a/index.html", "Line 2 (Allow: /a/index.html) is the only rule that matches."},
		{"Disalow /a\n", "/a", "Line 2 (Disalow /a) is the only rule that matches."},
	} {
		f := syntax.Parse(start + c.rules)
		if got := Verdict(match.NewDirectory(f).For("Googlebot"), f, c.url).Reason; got != c.want {
			t.Errorf("%s: %s", c.url, got)
		}
	}
}

func TestUnknownNames(t *testing.T) {
	dir := match.NewDirectory(syntax.Parse("User-agent: *\nUser-agent: OurOwn\nUser-agent: ClaudeBott\nDisallow: /\n"))
	for name, want := range map[string]string{
		"GPTbott": "Did you mean GPTBot?", "ClaudeBott": "Did you mean ClaudeBot?", "YandexBott": "Did you mean YandexBot?",
		"Zzyzx": "no group names it.", "gptbot": "", "*": "", "OurOwn": "", "YandexTurbo": "", "OurOwn/1.0 Other/2": "",
	} {
		if got := CheckName(dir.For(name)).Warning(); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
