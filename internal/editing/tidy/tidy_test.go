package tidy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func merged(f *syntax.File) Result { return Merge(f, prove.NewBudget(prove.DefaultSteps)) }

var spell = strings.NewReplacer("|", "\n", "@", "User-agent: ", "-/", "Disallow: /", "~", "Crawl-delay: ",
	"<", "# As for all crawlers (robotsmith v1: shared)", ">", "# End (robotsmith)").Replace

func TestSimplify(t *testing.T) {
	for name, c := range map[string][2]string{
		"equal groups":             {"@a|-/x|-/y|@b|-/z|@c|-/y|-/x|", "@a|@c|-/x|-/y||@b|-/z|"},
		"equal but for the dead":   {"@a|-/x|@b|-/x|-/x/y|", "@a|@b|-/x|"},
		"comments on a crawler":    {"@a|-/||# Bad||# B|@b # slow|-/ # asked|# twice|", "@a|# Bad|# B|# asked|# twice|@b # slow|-/|"},
		"comments on rules":        {"@a|-/x|-/y|@b|# X|-/x|-/y # Y|", "@a|@b|# X|-/x|# Y|-/y|"},
		"a sitemap":                {"@a|-/|@b|# Map|Sitemap: https://a.example/s|-/|", "@a|@b|-/||# Map|Sitemap: https://a.example/s|"},
		"a crawler named twice":    {"@a|-/|@b|-/|@a|-/|", "@a|@b|@a|-/|"},
		"the * group":              {"@*|-/x||@a|-/x|"},
		"another delay":            {"@a|-/x|~1||@b|-/x|~2|"},
		"a delay that would win":   {"@a|-/x|~1|@b|-/y|~2|@b|-/x|~1|@c|-/x|~1|", "@a|@c|-/x|~1||@b|-/y|~2||@b|-/x|~1|"},
		"marked blocks":            {"@*|-/x/|-/x/y|@a|<|-/x/|-/x/y|>|@b|-/x/|", "@*|-/x/|-/x/y||@a|<|-/x/|-/x/y|>||@b|-/x/|"},
		"a cut rule":               {"@*|-/shop/#!/cart|-/shop/admin/|-/x/|-/x/y|", "@*|-/shop/#!/cart|-/shop/admin/|-/x/|"},
		"a cut rule's group":       {"@a|-/shop/||@b|-/shop/#!/cart|"},
		"needed beside a cut rule": {"@*|-/a/|Allow: /a/b/#!/c|-/a/b/d|"},
		"a template":               {"@a|-/|{% if live %}|@b|-/|{% endif %}|"},
	} {
		if c[1] == "" {
			c[1] = c[0]
		}
		if got := Simplify(syntax.Parse(spell(c[0]))).File.String(); got != spell(c[1]) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestMergeKeepsDeadRulesAndCountsLines(t *testing.T) {
	r := merged(syntax.Parse(spell("@a|-/x|-/x/y|@b|-/x|-/x/y|")))
	if r.File.String() != spell("@a|@b|-/x|-/x/y|") || !strings.HasPrefix(r.Words(), "The file had 6 lines, and now has 4. Merged 1 group ") {
		t.Errorf("%s\n%s", r.Words(), r.File)
	}
}

func TestNothingIsMergedWithoutAProof(t *testing.T) {
	if r := Merge(syntax.Parse(spell("@a|-/|@b|-/|")), prove.NewBudget(0)); r.Joined != 0 || r.Apart != 1 {
		t.Errorf("%+v", r)
	}
}

// contents returns a file's comments in sorted order, and the number of its lines that are not blank.
func contents(f *syntax.File) (comments []string, lines int) {
	for l := range f.Lines() {
		if l.Comment != "" {
			comments = append(comments, strings.TrimSpace(l.Comment))
		}
		if !l.IsBlank() {
			lines++
		}
	}
	slices.Sort(comments)
	return comments, lines
}

func checkLaws(f *syntax.File) error {
	for name, shorten := range map[string]func(*syntax.File) Result{"Merge": merged, "Simplify": Simplify} {
		short := shorten(f).File
		had, before := contents(f)
		has, after := contents(short)
		switch {
		case !slices.Equal(had, has):
			return fmt.Errorf("%s changes the comments:\n%s", name, short)
		case after > before:
			return fmt.Errorf("%s makes %d lines of %d:\n%s", name, after, before, short)
		case shorten(short).File.String() != short.String():
			return fmt.Errorf("%s is not idempotent:\n%s", name, short)
		}
		for _, d := range []match.Dialect{match.Auto, match.RFC9309, match.Google} {
			if c := prove.NewBudget(prove.DefaultSteps).Compare(f, short, nil, d); len(c.Effects)+len(c.Undecided)+len(c.Records) > 0 {
				return fmt.Errorf("%s changes the meaning in %s:\n%s", name, d, short)
			}
		}
	}
	return nil
}

func TestLawsOnMadeUpFiles(t *testing.T) {
	agent := rapid.StringMatching(`(# head\|{1,2})?@(\*|a|b|c|Googlebot|msnbot|MJ12bot|MJ)( # who)?\|`)
	body := rapid.OneOf(
		rapid.StringMatching(`-/(x|x/y)?( # why)?\|`),
		rapid.SampledFrom([]string{"-/|", "-/|", "Allow: /x|", "~1|", "~2|", "|", "# note|", "Disalow: /y|", "Content-Signal: search=no|", "Sitemap: https://a.example/s|"}),
	)
	testenv.Check(t, 1000, func(t *rapid.T) {
		var parts []string
		for range rapid.IntRange(1, 7).Draw(t, "groups") {
			parts = slices.Concat(parts, rapid.SliceOfN(agent, 1, 2).Draw(t, "agents"), rapid.SliceOfN(body, 1, 3).Draw(t, "body"))
		}
		text := spell(strings.Join(parts, ""))
		if err := checkLaws(syntax.Parse(text)); err != nil {
			t.Fatalf("%v\nfrom\n%s", err, text)
		}
	})
}

func TestLawsOnRealFiles(t *testing.T) {
	for _, file := range testenv.RealFiles(t) {
		if err := checkLaws(syntax.Parse(file.Text)); err != nil {
			t.Errorf("%s: %.60s", file.Name, err)
		}
	}
}

func BenchmarkMerge(b *testing.B) {
	for _, groups := range []int{2, 20, 600} {
		var text strings.Builder
		for i := range groups {
			fmt.Fprintf(&text, "User-agent: bot-%c%c\n", 'a'+i/26, 'a'+i%26)
			for j := range 600 / groups {
				fmt.Fprintf(&text, "Disallow: /*/folder%d/\n", j)
			}
		}
		f := syntax.Parse(text.String())
		b.Run(fmt.Sprintf("600 rules in %d groups", groups), func(b *testing.B) {
			for b.Loop() {
				merged(f)
			}
		})
	}
}
