package assist

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestComplete(t *testing.T) {
	for typed, want := range map[string]string{
		"|":                       "Disallow: ",
		"  us|":                   "  Disallow: ",
		"\ufeffus|":               "\ufeffDisallow: ",
		"\ufeffUser-agent: G|":    "\ufeffUser-agent: Googlebot",
		"User-agent: |":           "User-agent: Googlebot",
		"user-agent:Sogou w| # é": "user-agent:Googlebot # é",
		"Us|er-agent: a":          "",
		"Disallow: /|":            "",
		"User-agent: a # b|":      "",
		"some words|":             "",
	} {
		before, after, _ := strings.Cut(typed, "|")
		got := ""
		if from, all := Complete(before+after, len(before)); len(all) > 0 {
			got = before[:from] + all[0].Insert + after
		}
		if got != want {
			t.Errorf("%q becomes %q, want %q", typed, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	rows := [][2]string{
		{"Disallow: /early", "in no crawler's group"},
		{"User-agent: *", "Any crawler without a group of its own. This file closes part"},
		{"Disallow: /a/", "Closes every URL whose path starts with /a/, to all crawlers without a group of their own (*). But /a/b is allowed"},
		{"Allow: /a/b$", "is exactly /a/b, without anything after it, to all crawlers without a group of their own (*). No other rule overrides it."},
		{"Disallow: *?x=*.pdf$", "starts with / and then holds ?x= and ends with .pdf"},
		{"Disallow: cart", "covers no URL"},
		{"Crawl-delay: 1", "Seconds between requests"},
		{"User-agent: gptbot/1.0", "GPTBot: OpenAI, AI training. This file closes the whole site to it. https://"},
		{"User-agent: Gogglebot", "not in the catalogue. Did you mean Googlebot?"},
		{"Disallow: /", "to GPTBot and Gogglebot. No other rule"},
		{"User-agent: Foo, CCBot", "Foo is not in the catalogue"},
		{"Disallow: /", "to Foo. No other rule"},
	}
	text := ""
	for _, row := range rows {
		text += row[0] + "\n"
	}
	for i, row := range rows {
		if got := strings.Join(Describe(syntax.Parse(text), i+1, prove.NewBudget(prove.DefaultSteps)), " "); !strings.Contains(got, row[1]) {
			t.Errorf("%s: %s", row[0], got)
		}
	}
}
