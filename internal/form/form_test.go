package form

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/policy"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// Files are written briefly: @ names an agent, - and + start rules, and | ends a line.
var spell = strings.NewReplacer("@", "User-agent: ", "-/", "Disallow: /", "+/", "Allow: /", "-|", "Disallow:\n", "|", "\n")

func do(t *testing.T, f *syntax.File, actions ...Action) *syntax.File {
	t.Helper()
	for _, a := range actions {
		var err error
		if f, err = Do(f, a); err != nil {
			t.Fatalf("%+v: %v", a, err)
		}
	}
	return f
}

func TestActions(t *testing.T) {
	const inheriting = "@*|-/a|+/a/b||@x|-/a|+/a/b|-/own||@y|-/|"
	for name, c := range map[string]struct {
		before string
		action Action
		after  string
	}{
		"an edit keeps layout and comment":   {"@*\r\ndisallow :/a # why\r\nHost: h", Action{Do: "set-rule", Line: 2, Value: "b c"}, "@*\r\ndisallow :/b%20c # why\r\nHost: h"},
		"a rule takes the empty one's place": {"@*|-|", Action{Do: "add-rule", Line: 1, Kind: compose.Param, Value: "s"}, "@*|-/*?s=|-/*&s=|"},
		"the last rule leaves an empty one":  {"@a|-/x|@b|-/|", Action{Do: "remove-rule", Line: 2}, "@a|-|@b|-/|"},
		"a group goes before the sitemaps":   {"@*|-/a||Sitemap: s|", Action{Do: "add-group", Value: "x"}, "@*|-/a||@x|-/a|-||Sitemap: s|"},
		"a new group joins none":             {"@a|Crawl-delay: 1", Action{Do: "add-group", Value: "x"}, "@a|Crawl-delay: 1|-||@x|-|"},
		"a moved group joins none":           {"# A|@a|-/||@b||Sitemap: s|", Action{Do: "move-group", Line: 2, On: true}, "@b|-||# A|@a|-/||Sitemap: s|"},
		"a removed group spares its sitemap": {"@a|-/||# B|@b|Sitemap: s|-/x|", Action{Do: "remove-group", Line: 5}, "@a|-/|Sitemap: s|"},
		"a shared edit is carried":           {inheriting, Action{Do: "set-rule", Line: 2, Value: "/c"}, "@*|-/c|+/a/b||@x|+/a/b|-/c|-/own||@y|-/|"},
		"blocking drops the inherited":       {inheriting, Action{Do: "set-rule", Line: 8, Value: "/"}, "@*|-/a|+/a/b||@x|-/||@y|-/|"},
		"the switch goes off":                {inheriting, Action{Do: "inherit", Line: 5}, "@*|-/a|+/a/b||@x|-/own||@y|-/|"},
		"the switch goes on":                 {"@*|-/a|-/b|@x|-/b|-/own|", Action{Do: "inherit", Line: 4, On: true}, "@*|-/a|-/b|@x|-/b|-/a|-/own|"},
		"no carrying when it is off":         {"@*|-/a|@x|-/own|", Action{Do: "set-rule", Line: 2, Value: "/c"}, "@*|-/c|@x|-/own|"},
		"opening * opens no blocked group":   {"@*|-/|@x|-/|", Action{Do: "set-rule", Line: 2, Value: "/c"}, "@*|-/c|@x|-/|"},
		"a delay":                            {"@*|-/a||@x|-|", Action{Do: "set-delay", Line: 1, Value: "5"}, "@*|-/a|Crawl-delay: 5||@x|-|"},
		"a sitemap":                          {"@*|-|", Action{Do: "set-sitemap", Value: "https://e.example/s"}, "@*|-||Sitemap: https://e.example/s|"},
	} {
		if got, want := do(t, syntax.Parse(spell.Replace(c.before)), c.action).String(), spell.Replace(c.after); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
		}
	}
}

func TestRefusedActions(t *testing.T) {
	for text, a := range map[string]Action{
		"@*|-/a|": {Do: "set-rule", Line: 1, Value: "/b"},
		"@*|-/b|": {Do: "set-rule", Line: 9},
		"@*|-/c|": {Do: "set-rule", Line: 2, Value: "/b\nAllow: /"},
		"@*|-/d|": {Do: "remove-agent", Line: 1},
		"@*|-/e|": {Do: "set-sitemap", Value: "/sitemap.xml"},
		"<html>|": {Do: "add-group", Value: "x"},
	} {
		if f, err := Do(syntax.Parse(spell.Replace(text)), a); err == nil {
			t.Errorf("%+v gives %q", a, f)
		}
	}
}

func TestPresetsGoOnAndOff(t *testing.T) {
	start := syntax.Parse(spell.Replace("@*|-/mine||@x|-/mine|-/own||Sitemap: s|"))
	for _, p := range policy.Presets() {
		on := do(t, start, Action{Do: "preset", Value: p.Name, On: true})
		if on.String() != start.String() && !slices.Contains(Show(on).Presets, p.Name) || !Show(on).Groups[1].Inherits {
			t.Errorf("%s is not held by, or not inherited in:\n%s", p.Name, on)
		}
		if again := do(t, on, Action{Do: "preset", Value: p.Name, On: true}); again.String() != on.String() {
			t.Errorf("%s twice gives:\n%s", p.Name, again)
		}
		if off := do(t, on, Action{Do: "preset", Value: p.Name}); p.Kind != policy.WholeSite && off.String() != start.String() {
			t.Errorf("%s off again gives:\n%s", p.Name, off)
		}
	}
}
