package form

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func tick(t *testing.T, f *syntax.File, p Proposal, on bool) Outcome {
	t.Helper()
	o, err := Do(f, match.Resolve("Googlebot", match.Auto), prove.NewBudget(prove.DefaultSteps), Action{Do: "proposal", Proposal: &p, On: on})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestUntickingAProposalLeavesTheFileAsItWas(t *testing.T) {
	closings := map[string]edit.Closing{
		"/cal/2031":       {Rules: []compose.Rule{{Pattern: "/cal/"}, {Allow: true, Pattern: "/cal/$"}}},
		"/a;jsessionid=1": {Rules: []compose.Rule{{Pattern: "/*;jsessionid="}}},
		"/a?sort=up":      {Rules: []compose.Rule{{Pattern: "/*?sort="}, {Pattern: "/*&sort="}}, Kind: compose.Param, Value: "sort"},
	}
	for _, text := range []string{
		"User-agent: *\nDisallow:\n",
		"User-agent: Googlebot\nDisallow: /x\n\n# Sitemaps\nSitemap: https://e.example/s.xml\n",
		"User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n",
		"User-agent: *\nDisallow: /old/ # mine\n\nSitemap: https://e.example/s.xml\n",
		"User-agent: *\nDisallow: /old/\n\nUser-agent: bingbot\nDisallow: /cal/\nDisallow: /*?sort=\nDisallow: /*;jsessionid=\n\nUser-agent: Googlebot\nDisallow: /x\n",
		"User-agent: *\r\nAllow: /cal/$\r\n\r\nUser-agent: GPTBot\r\nDisallow: /\r\n",
	} {
		for url, c := range closings {
			f, budget := syntax.Parse(text), prove.NewBudget(prove.DefaultSteps)
			p := Propose(f, budget, c, "")
			if s := p.Switch(f, budget); s.On || s.Written {
				t.Errorf("%s is %+v in\n%s", url, s, text)
			}
			ticked := tick(t, f, p, true)
			google := match.NewDirectory(ticked.File).For("Googlebot")
			if s := p.Switch(ticked.File, budget); !s.On || !s.Written || google.Allowed(url) || !google.Allowed("/cal/") {
				t.Errorf("%s is %+v, with the objections %q, in\n%s", url, s, ticked.Objections, ticked.File)
			}
			if got := tick(t, ticked.File, p, false).File.String(); got != text {
				t.Errorf("unticking %s made\n%s\nof\n%s", url, got, text)
			}
		}
	}
}

func TestAProposalAsksIfItIsHeldBackOrDefeated(t *testing.T) {
	c := edit.Closing{Rules: []compose.Rule{{Pattern: "/cal/"}}}
	f := syntax.Parse("User-agent: *\nAllow: /cal/2026/\n")
	if o := tick(t, f, Proposal{Closing: c}, true); o.Question == "" || o.File.String() != f.String() {
		t.Errorf("a defeated one gave %+v", o)
	}
	if o := tick(t, syntax.Parse(""), Proposal{Closing: c, Held: "It holds content."}, true); !strings.Contains(strings.Join(o.Objections, ""), "It holds content.") {
		t.Errorf("a held one gave %+v", o)
	}
	s := Proposal{Closing: c}.Switch(syntax.Parse(f.String()+"Disallow: /cal/\n"), prove.NewBudget(prove.DefaultSteps))
	if s.On || !s.Written || !strings.Contains(s.Note, "Line 2") {
		t.Errorf("got %+v", s)
	}
}
