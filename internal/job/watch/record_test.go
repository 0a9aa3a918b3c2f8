package watch

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestClosedToSearch(t *testing.T) {
	for rules, want := range map[string]string{
		"Disallow: /x":                          "",
		"Disallow: /\nAllow: /$":                "No page but the home page",
		"Disallow: /\nAllow: /blog/":            "The home page is closed",
		"Disallow: /\nAllow: /$\nAllow: /blog/": "",
	} {
		var r Record
		r.FindClosed(match.NewDirectory(syntax.Parse("User-agent: *\n" + rules)))
		if r.IsClosedToSearch() != (want != "") || !strings.HasPrefix(r.closure(), want) {
			t.Errorf("%q: got %q, want %q", rules, r.closure(), want)
		}
	}
}
