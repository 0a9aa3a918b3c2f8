package lint

import (
	"slices"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func run(text string) []Finding { return Run(syntax.Parse(text), Options{}).Findings }

func TestReportedCases(t *testing.T) {
	for _, c := range testenv.Must(t, testenv.Cases) {
		findings := run(c.Robots)
		switch {
		case c.Kind != "lint":
		case c.Check == "none":
			if slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity > Info }) {
				t.Errorf("%s: false alarm in %+v", c.ID, findings)
			}
		case !slices.ContainsFunc(findings, func(f Finding) bool { return f.Check == c.Check && f.Line == c.Line }):
			t.Errorf("%s: no %s on line %d in %+v", c.ID, c.Check, c.Line, findings)
		}
	}
}

// checkInvariants holds for any input: spans lie in their lines.
func checkInvariants(t *testing.T, name, text string, options Options) Result {
	f := syntax.Parse(text)
	result := Run(f, options)
	for _, finding := range result.Findings {
		if finding.Start < 0 || finding.Start > finding.End || finding.End > len(f.Text(finding.Line)) {
			t.Errorf("%s: the span of %+v is outside its line", name, finding)
		}
	}
	return result
}

func TestRealFilesAreDecided(t *testing.T) {
	for _, file := range testenv.RealFiles(t) {
		if undecided := checkInvariants(t, file.Name, file.Text, Options{}).Undecided; len(undecided) > 0 {
			t.Errorf("%s uses up the budget of %v", file.Name, undecided)
		}
	}
}

func FuzzLint(f *testing.F) {
	f.Add("User-agent: *\nDisalow /a,/b\nAllow: /*.css$\nDisallow: /themes/\nSitemap: {{ x }}\n\nUser-agent: a, GPTBot/1\nCrawl-delay: 5s\nDisallow:\u00a0a/%2520$x")
	f.Add("Disallow: https://example.com/?a=[0-9]\nuser agent: x\\nAllow: /\n<html>\nDisallow: /.git/ Allow: /*b=")
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, "input", text, Options{Steps: 1e5}) })
}
