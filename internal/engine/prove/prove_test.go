package prove

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// Patterns hold at most three symbols after the first, so two of them meet within
// the length of allPaths. No pattern holds the z that plays the filler there.
var (
	genPattern = rapid.StringMatching(`[/*][a/*]{0,3}\$?`)
	genRule    = rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"Allow: ", "Disallow: "}).Draw(t, "key") + genPattern.Draw(t, "pattern")
	})
	genRules = rapid.SliceOfN(genRule, 0, 5)
	allPaths = func() []string {
		paths := []string{"/"}
		for i := 0; len(paths[i]) < 9; i++ {
			paths = append(paths, paths[i]+"a", paths[i]+"/", paths[i]+"z")
		}
		return paths
	}()
)

func starFile(rules []string) *syntax.File {
	return syntax.Parse("User-agent: *\n" + strings.Join(rules, "\n"))
}

func starRules(f *syntax.File) *match.RuleSet { return match.NewDirectory(f).For(match.Star).RuleSet }

func differ(a, b *syntax.File) bool {
	x, y := starRules(a), starRules(b)
	return slices.ContainsFunc(allPaths, func(path string) bool { return x.Allowed(path) != y.Allowed(path) })
}

func budget() *Budget { return NewBudget(DefaultSteps) }

func TestCompareEqualsBruteForce(t *testing.T) {
	testenv.Check(t, 1000, func(t *rapid.T) {
		shared := genRules.Draw(t, "shared")
		few := rapid.SliceOfN(genRule, 0, 2)
		before, after := starFile(append(few.Draw(t, "old"), shared...)), starFile(append(few.Draw(t, "new"), shared...))
		c := budget().Compare(before, after, []string{match.Star}, match.Auto)
		if len(c.Undecided) > 0 || (len(c.Effects) > 0) != differ(before, after) {
			t.Fatalf("got %+v", c)
		}
		for _, e := range c.Effects {
			for _, change := range e.Changes[0] {
				if starRules(before).Allowed(change.URL) == e.Gains || starRules(after).Allowed(change.URL) != e.Gains {
					t.Fatalf("the matcher does not confirm %+v", change)
				}
			}
		}
	})
}

func TestRefuteEqualsBruteForce(t *testing.T) {
	testenv.Check(t, 1000, func(t *rapid.T) {
		rules := starRules(starFile(genRules.Draw(t, "rules")))
		claim := Claim{genPattern.Draw(t, "claim"), rapid.SliceOfN(genPattern, 0, 2).Draw(t, "except"), rapid.Bool().Draw(t, "allowed")}
		within, except := match.Patterns(match.RFC9309, claim.Pattern), match.Patterns(match.RFC9309, claim.Except...)
		refutes := func(url string) bool {
			return !within.Allowed(url) && except.Allowed(url) && rules.Allowed(url) != claim.Allowed
		}
		url, answer := budget().Refute(rules, claim)
		if answer == Undecided || (answer == Found) != slices.ContainsFunc(allPaths, refutes) || answer == Found && !refutes(url) {
			t.Fatalf("got %v, %q", answer, url)
		}
	})
}

func TestDeadRulesEqualBruteForce(t *testing.T) {
	testenv.Check(t, 500, func(t *rapid.T) {
		f := starFile(genRules.Draw(t, "rules"))
		uses := budget().Uses(match.NewDirectory(f))
		for n := 2; n <= f.Len(); n++ {
			if answer := uses.Live(n, map[int]bool{}); answer == Undecided || (answer == Found) != differ(f, f.Apply(syntax.Delete(n))) {
				t.Fatalf("line %d: got %v", n, answer)
			}
		}
		simple := simplified(f)
		if differ(f, simple) || simplified(simple).String() != simple.String() {
			t.Fatalf("simplified to %q", simple)
		}
	})
}

func simplified(f *syntax.File) *syntax.File {
	simple, _ := budget().Simplify(f)
	return simple
}

func TestSimplify(t *testing.T) {
	for name, c := range map[string][2]string{
		"one of two that cover each other": {"User-agent: *\nDisallow: /a\nDisallow: /a* # why\n", "User-agent: *\nDisallow: /a\n# why\n"},
		"a group's last rule":              {"User-agent: a\nAllow: /x\nUser-agent: b\nDisallow: /\n", "User-agent: a\nDisallow:\nUser-agent: b\nDisallow: /\n"},
		"live for Google only":             {"User-agent: *\nDisalow: /a\nAllow: /a/b\n"},
		"live for one agent only":          {"User-agent: a\nUser-agent: b\nDisallow: /x/y\nUser-agent: a\nDisallow: /x\n"},
		"a mistake to mend":                {"User-agent: *\nDisallow: drafts/\n"},
	} {
		if c[1] == "" {
			c[1] = c[0]
		}
		if got := simplified(syntax.Parse(c[0])).String(); got != c[1] {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCompareCoversEveryKindOfCrawler(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"regrouped":         {"User-agent: a\nUser-agent: b\nDisallow: /x\n", "user-agent: B\ndisallow: /x*\n\nUser-agent: a\nDisallow: /x\n", ""},
		"the * group":       {"", "User-agent: *\nDisallow: /x\n", "Googlebot,*"},
		"a fallback":        {"", "User-agent: msnbot\nDisallow: /\n", "msnbot,bingbot"},
		"no valid token":    {"", "User-agent: MJ12bot\nDisallow: /\n", "MJ12bot"},
		"ignores *":         {"User-agent: *\nDisallow: /\n", "User-agent: *\nUser-agent: AdsBot-Google-Mobile\nDisallow: /\n", "AdsBot-Google-Mobile"},
		"a typo is mended":  {"User-agent: *\nDisalow: /x\n", "User-agent: *\nDisallow: /x\n", "*"},
		"search goes first": {"User-agent: a\nDisallow: /y\n", "User-agent: GPTBot\nDisallow: /\nUser-agent: Slurp\nDisallow: /x\n", "Slurp GPTBot a"},
		"only /robots.txt":  {"", "User-agent: *\nDisallow: /robots.txt$\n", ""},
		"no URL has spaces": {"User-agent: Storebot-Google\nDisallow:", "User-agent: Storebot-Google\nDisallow: /a b\n", ""},
	} {
		var got []string
		for _, e := range budget().Compare(syntax.Parse(c.before), syntax.Parse(c.after), nil, match.Auto).Effects {
			got = append(got, strings.Join(e.Agents, ","))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: changes for %q, want %q", name, got, c.want)
		}
	}
}

func TestExplodingMergesAreUndecided(t *testing.T) {
	stars := func(letter string) string { return "/" + strings.Repeat("*"+letter, 30) }
	before := starFile([]string{"Disallow: " + stars("a"), "Allow: " + stars("b") + "****"})
	after := before.Apply(syntax.Replace(2, "Disallow: "+stars("a")+"*"))
	if c := NewBudget(1e6).Compare(before, after, nil, match.Auto); len(c.Undecided) == 0 || len(c.Effects) > 0 {
		t.Errorf("Compare gives %+v", c)
	}
	if _, answer := NewBudget(1e6).Refute(starRules(before), Claim{Pattern: stars("b"), Allowed: true}); answer != Undecided {
		t.Errorf("Refute gives %v", answer)
	}
}

func TestFormattingKeepsTheMeaningOfRealFiles(t *testing.T) {
	verdicts := testenv.Must(t, testenv.GoogleVerdicts)
	for _, file := range testenv.RealFiles(t) {
		f := syntax.Parse(file.Text)
		tidy := f.Tidy()
		if tidy.Tidy().String() != tidy.String() {
			t.Errorf("%s: tidying is not idempotent", file.Name)
		}
		for _, formatted := range []*syntax.File{tidy, simplified(tidy).Tidy()} {
			for _, d := range []match.Dialect{match.Auto, match.Google} {
				if c := budget().Compare(f, formatted, nil, d); len(c.Effects)+len(c.Undecided)+len(c.Records) > 0 {
					t.Errorf("%s, %s: %d effects, undecided for %v, notes %v", file.Name, d, len(c.Effects), c.Undecided, c.Records)
				}
			}
			dir := match.NewDirectory(formatted)
			for _, want := range verdicts[file.Name] {
				if dir.Matcher(match.Resolve(want.Agent, match.Google)).Allowed(want.URL) != want.Allowed {
					t.Errorf("formatting loses %+v", want)
				}
			}
		}
	}
}
