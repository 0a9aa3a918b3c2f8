package form

import (
	"regexp"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Files are written briefly: @ names an agent, - and + start rules, | ends a line, and <name| and >| are marks.
var spell = strings.NewReplacer("@", "User-agent: ", "-/", "Disallow: /", "+/", "Allow: /", "-|", "Disallow:\n", ">|", "# End (robotsmith)\n", "|", "\n")

func spelt(brief string) string {
	return regexp.MustCompile(`(?m)^<(.*)$`).ReplaceAllString(spell.Replace(brief), "# (robotsmith v1: $1)")
}

func withoutTitles(text string) string {
	return regexp.MustCompile(`# .*\(robotsmith v1`).ReplaceAllString(text, "# (robotsmith v1")
}

func budget() *prove.Budget { return prove.NewBudget(prove.DefaultSteps) }

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

func try(f *syntax.File, actions ...Action) (Outcome, error) {
	o := Outcome{File: f}
	for _, a := range actions {
		var err error
		if o, err = Do(o.File, match.Resolve("bingbot", match.Auto), budget(), a); err != nil {
			return o, err
		}
	}
	return o, nil
}

func do(t fataler, f *syntax.File, a Action) Outcome {
	t.Helper()
	o, err := try(f, a)
	if err != nil {
		t.Fatalf("%+v: %v in\n%.2000s", a, err, f)
	}
	return o
}

func TestActions(t *testing.T) {
	const (
		following = "@*|-/a|+/a/b||@x|<shared|-/a|+/a/b|>|-/own||@y|-/|"
		usage     = "<usage-ai-training|@__usage_ai-training|"
		pdf       = "<disallow filetype pdf|-/*.pdf$|-/*.pdf?|"
	)
	preset := func(name string, on bool) Action { return Action{Do: "preset", Value: name, On: on} }
	for name, c := range map[string]struct {
		before      string
		action      Action
		after, note string
	}{
		"an edit keeps layout and comment":       {"@*\r\ndisallow :/a # why\r\nHost: h", Action{Do: "set-rule", Line: 2, Value: "b c"}, "@*\r\ndisallow :/b%20c # why\r\nHost: h", ""},
		"a rule takes the empty one's place":     {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: "path", Value: "/a\n/b /c"}, "@*|-/a|-/b|-/c|", ""},
		"the last rule leaves an empty one":      {"@a|-/x|@b|-/|", Action{Do: "remove-rule", Line: 2}, "@a|-|@b|-/|", ""},
		"a group goes before the sitemaps":       {"@*|-/a|Crawl-delay: 2||Sitemap: s|", Action{Do: "add-group", Value: "x"}, "@*|-/a|Crawl-delay: 2||@x|<shared|-/a|Crawl-delay: 2|>|-||Sitemap: s|", ""},
		"a new group joins none":                 {"@a|Crawl-delay: 1", Action{Do: "add-group", Value: "x"}, "@x|<shared|>|-||@a|Crawl-delay: 1", ""},
		"a moved group joins none":               {"# Top|@a|-/||# B|@b||Sitemap: s|", Action{Do: "move-group", Line: 2, On: true}, "# Top||# B|@b|-||@a|-/||Sitemap: s|", ""},
		"a removed group spares its sitemap":     {"@a|-/||# B|@b|Sitemap: s|-/x|", Action{Do: "remove-group", Line: 5}, "@a|-/|Sitemap: s|", ""},
		"a removed group spares the header":      {"# Mine|@a|-/||@b|-/x|", Action{Do: "remove-group", Line: 2}, "# Mine||@b|-/x|", ""},
		"a shared edit is carried":               {following, Action{Do: "set-rule", Line: 2, Value: "/c"}, "@*|-/c|+/a/b||@x|<shared|-/c|+/a/b|>|-/own||@y|-/|", ""},
		"closing drops the copies":               {following, Action{Do: "set-rule", Line: 10, Value: "/"}, "@*|-/a|+/a/b||@x|<shared|>|-/||@y|-/|", ""},
		"the switch goes off":                    {following, Action{Do: "inherit", Line: 5}, "@*|-/a|+/a/b||@x|-/own||@y|-/|", ""},
		"the switch goes on":                     {"@*|-/a|-/b|@x|-/b|", Action{Do: "inherit", Line: 4, On: true}, "@*|-/a|-/b|@x|<shared|-/a|>|-/b|", ""},
		"unmarked copies are the user's":         {"@*|-/a|@x|-/a|", Action{Do: "inherit", Line: 3}, "@*|-/a|@x|-/a|", "own lines"},
		"no copies leave no group to join":       {"@*|-/a|@x|<shared|-/a|>|@y|-/|", Action{Do: "remove-rule", Line: 2}, "@*|-|@x|<shared|-|>|@y|-/|", ""},
		"the editor's change is carried":         {"@*|-/b|@x|<shared|-/a|-/mine|>|", Action{Do: "keep-in-step", Value: "@*|-/a|@x|<shared|-/a|-/mine|>|"}, "@*|-/b|@x|<shared|-/b|-/mine|>|", ""},
		"a line between marks stays the user's":  {"@*|-/a|@x|<shared|-/a|-/mine|>|", Action{Do: "add-rule", Line: 1, Kind: "path", Value: "/mine"}, "@*|-/a|-/mine|@x|<shared|-/a|>|-/mine|", ""},
		"a deleted copy stays out":               {"@*|-/a|@x|<shared|>|-|", Action{Do: "add-rule", Line: 1, Kind: "path", Value: "/b"}, "@*|-/a|-/b|@x|<shared|-/b|>|-|", ""},
		"damaged marks are the user's":           {"@*|<wordpress|-/wp-admin/|", Action{Do: "platform"}, "@*|<wordpress|-/wp-admin/|", ""},
		"a platform takes another's place":       {"@*|-/admin/|<wordpress|-/wp-admin/|>|", Action{Do: "platform", Value: "django"}, "@*|-/admin/|<django|-/accounts/|>|", ""},
		"the user's crawler keeps its rule":      {usage + "@x|-/|>|", preset("usage-ai-training", false), "@x|-/|", ""},
		"the user's rule keeps its crawler":      {"@*|-/a|" + usage + "-/|>|+/b|", preset("usage-ai-training", false), "@*|-/a|@__usage_ai-training|<shared|-/a|>|+/b|", "stays"},
		"an Allow in the way is named":           {"@__usage_ai-training|+/|", preset("usage-ai-training", true), "@__usage_ai-training|+/||<usage-ai-training|>|", "Line 2 (Allow: /) keeps / open"},
		"own lines hold a preset":                {"@__usage_ai-training|-/|", preset("usage-ai-training", false), "@__usage_ai-training|-/|", "already does this, on line 2"},
		"a signal in the way is named":           {"@*|Content-Signal: ai-train=yes|-|", preset("content-signal", true), "@*|<content-signal|>|Content-Signal: ai-train=yes|-|", "Line 4 (Content-Signal: ai-train=yes) is the file's own signal"},
		"a file type is one spelling":            {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: "filetype", Value: "*.pdf"}, "@*|" + pdf + ">|-|", ".PDF is another file type"},
		"a file type holds in a later folder":    {"@*|" + pdf + ">|", Action{Do: "add-rule", Line: 1, Kind: "folder", Value: "products", On: true}, "@*|" + pdf + "-/products/*.pdf$|-/products/*.pdf?|>|+/products/|", ""},
		"a longer rule is named":                 {"@*|+/a/b|", Action{Do: "add-rule", Line: 1, Kind: "folder", Value: "a"}, "@*|+/a/b|-/a/|", "Line 2 (Allow: /a/b) keeps /a/b open"},
		"a URL opens for one crawler":            {"@*|-/a|", Action{Do: "set-url", Value: "https://e.example/a/b", On: true}, "@*|-/a||@bingbot|<shared|-/a|>|+/a/b$|", "a group of its own"},
		"a fallback's rules are kept":            {"@msnbot|-/m|", Action{Do: "set-url", Value: "/b"}, "@msnbot|-/m||@bingbot|<shared msnbot|-/m|>|-/b$|", ""},
		"a URL closes again":                     {"@bingbot|-/a|+/a/b$|", Action{Do: "set-url", Value: "/a/b"}, "@bingbot|-/a|", "Removed Allow: /a/b$"},
		"a URL cannot outrank a longer rule":     {"@*|-/*search*|", Action{Do: "set-url", Value: "/search", On: true}, "@*|-/*search*|", "as Disallow: /*search* decides there"},
		"a half-typed repeat takes nothing":      {"@*|-/a|@x|<shared|-/a|-/a|>|", Action{Do: "keep-in-step", Value: "@*|-/a|@x|<shared|-/a|-/b|>|"}, "@*|-/a|@x|<shared|-/a|-/a|>|", ""},
		"a last group keeps a rule":              {"@*|-/a|@x|<shared|-/a|>|", Action{Do: "remove-rule", Line: 2}, "@*|-|@x|<shared|-|>|", ""},
		"a follower falls back on *":             {"@*|-/a|@m|-/m|@x|<shared m|-/m|>|", Action{Do: "remove-group", Line: 3}, "@*|-/a|@x|<shared m|-/a|>|", ""},
		"on again writes what is missing":        {"@*|<django|-/admin/|>|", Action{Do: "platform", Value: "django"}, "@*|<django|-/admin/|-/accounts/|>|", ""},
		"a rule that comes back splits no group": {usage + "@x|>|", preset("usage-ai-training", true), usage + "@x|-/|>|", ""},
		"a defeated intention is named":          {"@*|" + pdf + ">|", Action{Do: "add-rule", Line: 1, Kind: "path", Value: "/products", On: true}, "@*|" + pdf + ">|+/products|", "pdf” no longer holds. Line 6"},
		"an added crawler's change is named":     {"@*|-/a|@x|-/b|", Action{Do: "add-agent", Line: 3, Value: "y"}, "@*|-/a|@x|@y|-/b|", "/b is now disallowed for y"},
		"two folders":                            {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: "folder", Value: "/a /b"}, "@*|-/a/|-/b/|", ""},
		"a delay":                                {"@*|-/a||@x|-|", Action{Do: "set-delay", Line: 1, Value: "5"}, "@*|-/a|Crawl-delay: 5||@x|-|", ""},
		"two sitemaps":                           {"@*|-|", Action{Do: "add-sitemap", Value: "https://e.example/s https://e.example/t"}, "@*|-||Sitemap: https://e.example/s|Sitemap: https://e.example/t|", ""},
		"the whole site is a question":           {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: "folder", Value: "https://shop.example/"}, "@*|-|", "whole site"},
		"the question can be answered":           {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: "folder", Value: "/", Confirmed: true}, "@*|-/|", ""},
	} {
		if c.action.Do == "keep-in-step" {
			c.action.Value = spelt(c.action.Value)
		}
		o := do(t, syntax.Parse(spelt(c.before)), c.action)
		if got, want := withoutTitles(o.File.String()), spelt(c.after); got != want || !strings.Contains(o.Note+o.Question, c.note) {
			t.Errorf("%s:\ngot  %q\nwant %q\nsays %q", name, got, want, o.Note+o.Question)
		}
	}
}

func TestRefusedActions(t *testing.T) {
	nearLimit := "@*|#" + strings.Repeat("x", syntax.GoogleMaxSize-40) + "|-/a|"
	for text, a := range map[string]Action{
		"@*|-/a|":   {Do: "set-rule", Line: 1, Value: "/b"},
		"@*|-/b|":   {Do: "set-rule", Line: 9},
		"@*|-/c|":   {Do: "set-rule", Line: 2, Value: "/b\nAllow: /"},
		"@*|-/d|":   {Do: "remove-agent", Line: 1},
		"@*|-/e|":   {Do: "add-sitemap", Value: "/sitemap.xml"},
		"@*|-/f|":   {Do: "set-rule", Line: 2, Value: "https://shop.example"},
		"@*|-/g|":   {Do: "set-delay", Line: 2, Value: "0,5"},
		"@*|-/i|":   {Do: "add-rule", Line: 1, Kind: "folder", Value: "shop.example.com"},
		"@x|-/h|":   {Do: "add-group", Value: "X"},
		"<!doctype": {Do: "add-group", Value: "x"},
		nearLimit:   {Do: "platform", Value: "wordpress"},
	} {
		if o, err := try(syntax.Parse(spell.Replace(text)), a); err == nil {
			t.Errorf("%+v gives %.200q", a, o.File)
		}
	}
}
