package form

import (
	"slices"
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

// withLines gives a proposal the lines that its tick wrote, as the page does.
func withLines(p Proposal, before *syntax.File, ticked Outcome) Proposal {
	for i, origin := range ticked.Origins {
		if origin == 0 || before.Text(origin) != ticked.File.Text(i+1) {
			p.Lines = append(p.Lines, i+1)
		}
	}
	p.AnyBoxLines = p.Lines
	return p
}

var (
	closeFolder = edit.Closing{Rules: []compose.Rule{{Pattern: "/cal/"}, {Allow: true, Pattern: "/cal/$"}}}
	closeParam  = edit.Closing{Rules: []compose.Rule{{Pattern: "/*?sort="}, {Pattern: "/*&sort="}}, Kind: compose.Param, Value: "sort"}
)

func TestUntickingLeavesWhatTheUserTyped(t *testing.T) {
	const text = "User-agent: *\nDisallow: /x\n"
	for _, c := range []edit.Closing{closeFolder, closeParam} {
		f := syntax.Parse(text)
		ticked := tick(t, f, Proposal{Closing: c}, true)
		p := withLines(Proposal{Closing: c}, f, ticked)
		typed := strings.Replace(ticked.File.String(), "User-agent: *", "\nUser-agent: Bingbot", 1)
		if got := tick(t, syntax.Parse(ticked.File.String()+typed), p, false).File.String(); got != text+typed {
			t.Errorf("unticking made\n%s", got)
		}

		rule := c.Rules[0].String()
		changed := syntax.Parse(strings.Replace(ticked.File.String(), rule, rule+" # mine", 1))
		p.Lines = slices.DeleteFunc(p.Lines, func(n int) bool { return changed.Text(n) != ticked.File.Text(n) })
		if got := tick(t, changed, p, false).File.String(); !strings.Contains(got, rule+" # mine") {
			t.Errorf("unticking a changed rule made\n%s", got)
		}
	}
}

func TestATickLeavesOutCrawlersThatIgnoreStar(t *testing.T) {
	for _, c := range []edit.Closing{closeFolder, closeParam} {
		for _, rules := range []string{"Disallow: /cart/\n", "Disallow:\n", "Allow: /\n", "Allow: /cal/2026/\n", "Disallow: /x\nDisallow:\n"} {
			ads := "User-agent: AdsBot-Google\nUser-agent: mediapartners-google\n" + rules + "\n"
			f := syntax.Parse(ads + "User-agent: *\nDisallow: /x\n")
			o := tick(t, f, Proposal{Closing: c}, true)
			s := withLines(Proposal{Closing: c}, f, o).Switch(o.File, prove.NewBudget(prove.DefaultSteps))
			if !strings.HasPrefix(o.File.String(), ads) || !s.On || !s.Written {
				t.Errorf("the box is %+v, with the objections %q, in\n%s", s, o.Objections, o.File)
			}
		}
		shared := syntax.Parse("User-agent: AdsBot-Google\nUser-agent: *\nDisallow:\n")
		if o := tick(t, shared, Proposal{Closing: c}, true); o.Question == "" || !strings.Contains(o.Objections[0], "AdsBot-Google") {
			t.Errorf("a shared group gave %+v", o)
		}
	}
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
			p := Proposal{Closing: c}
			if s := p.Switch(f, budget); s.On || s.Written {
				t.Errorf("%s is %+v in\n%s", url, s, text)
			}
			ticked := tick(t, f, p, true)
			p = withLines(p, f, ticked)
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
	s := Proposal{Closing: c, Lines: []int{3}}.Switch(syntax.Parse(f.String()+"Disallow: /cal/\n"), prove.NewBudget(prove.DefaultSteps))
	if s.On || !s.Written || !strings.Contains(s.Note, "Line 2") {
		t.Errorf("got %+v", s)
	}
}
