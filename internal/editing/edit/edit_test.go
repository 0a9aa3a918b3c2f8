package edit_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func editor(text string) *edit.Editor {
	return edit.New(syntax.Parse(text), policy.Presets(), prove.NewBudget(prove.DefaultSteps))
}

func preset(t *testing.T, name string) *edit.Preset {
	t.Helper()
	p, err := policy.LookupPreset(name)
	must(t, err)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func allows(e *edit.Editor, agent, path string) bool {
	return match.NewDirectory(e.File()).For(agent).Allowed(path)
}

func TestMarksOfVersion1AreStillRead(t *testing.T) {
	data, err := os.ReadFile("testdata/marks.v1.txt")
	must(t, err)
	e := editor(string(data))
	list, signal := preset(t, "block-ai-training"), preset(t, "content-signal")
	if e.Platform() != preset(t, "wordpress") || !e.Preset(list).Written || !e.Preset(signal).On || len(e.Outlines()[0].Intents) != 2 {
		t.Fatalf("the file shows %+v", e.Outlines())
	}
	for i := range 2 {
		must(t, e.StopInheriting(e.Outlines()[i+1].Agents[0]))
	}
	for range 2 {
		must(t, e.RemoveIntent(e.Outlines()[0].Intents[0].Line))
	}
	e.RemovePlatform()
	e.RemovePreset(list)
	e.RemovePreset(signal)
	want := "User-agent: *\nDisallow: /cart/\n\nUser-agent: Googlebot\nDisallow: /drafts/\n\nUser-agent: Googlebot-Image\nDisallow: /photos/\n"
	if got := e.File().String(); got != want {
		t.Errorf("without its marked lines it is\n%s", got)
	}
}

func TestEveryPresetHoldsAndGoesWithoutATrace(t *testing.T) {
	for _, text := range []string{"", "# Mine\r\nuser-agent: *\r\ndisallow: /mine # why", "User-agent: a\nDisallow: /a\n\nSitemap: https://example.com/s.xml\n"} {
		for _, p := range policy.Presets() {
			if p.Kind == edit.WholeSite {
				continue
			}
			e := editor(text)
			e.AddPreset(p)
			if s := e.Preset(p); !s.On || e.Note != "" {
				t.Errorf("%s in %q shows %+v, and says %q", p.Name, text, s, e.Note)
			}
			if e.RemovePreset(p); e.File().String() != text {
				t.Errorf("%s on and off turns %q into %q", p.Name, text, e.File())
			}
		}
	}
}

func TestAPresetNamesTheLineInItsWay(t *testing.T) {
	e, p := editor("User-agent: GPTBot\nAllow: /open/\n"), preset(t, "block-ai")
	e.AddPreset(p)
	if s := e.Preset(p); s.On || s.IsUndecided() || !slices.Equal(s.Lines, []int{2}) || !strings.Contains(e.Note, "Line 2") {
		t.Errorf("it shows %+v, and says %q", s, e.Note)
	}
	if !allows(e, "GPTBot", "/open/") || allows(e, "GPTBot", "/") || !allows(e, "Googlebot", "/") {
		t.Errorf("it gives\n%s", e.File())
	}
}

func TestAGroupFollowsTheSharedRulesInAnyOrder(t *testing.T) {
	edits := []func(*edit.Editor) error{
		func(e *edit.Editor) error { return e.AddGroup("a") },
		func(e *edit.Editor) error { return e.AddPaths(1, true, "/products/") },
		func(e *edit.Editor) error { return e.AddIntent(1, false, "param", "sort") },
	}
	for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		e := editor("User-agent: *\nDisallow: /cart/\n")
		for _, i := range order {
			must(t, edits[i](e))
		}
		if allows(e, "a", "/cart/") || allows(e, "a", "/products/x?sort=1") || !allows(e, "a", "/products/x") {
			t.Errorf("the order %v gives\n%s", order, e.File())
		}
		must(t, e.StopInheriting(e.Outlines()[1].Agents[0]))
		if !allows(e, "a", "/cart/") || allows(e, "b", "/cart/") {
			t.Errorf("without inheritance, the order %v gives\n%s", order, e.File())
		}
	}
}
