package lint

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Options say how to check a file. The zero value runs every check.
type Options struct {
	Context  context.Context // once it ends, the remaining proofs are undecided
	Steps    int             // for proofs; 0 means prove.DefaultSteps
	Template bool            // the file is a source template, so its template lines are no mistake
	Ignore   []string        // names of checks
	Most     int             // findings of one check, if that is more than MostFindings
}

// Result is what a run found, and what it did not look at.
type Result struct {
	Findings  []Finding
	Undecided []string       // the checks that ran out of steps, and may have missed something
	Cut       map[string]int // by check, the number of findings left out past MostFindings
	Template  int            // the first line that makes the file a template, whose meaning is not checked; or 0
}

// MostFindings bounds the findings of one check, and so the memory that a junk file takes.
const MostFindings = 50_000

// Run checks a file.
func Run(f *syntax.File, options Options) Result { return newFacts(f, options, Checks).run() }

func (k *facts) run() Result {
	if k.file.Format() != syntax.Text {
		return Result{Findings: k.foreignFormat()}
	}
	result := k.collect()
	passes := k.linePasses()
	for i := range result.Findings {
		switch f := &result.Findings[i]; {
		case k.isTemplate() || k.options.Template:
			f.Fix = nil
		case f.Fix != nil:
			mendHidden(f, passes)
			k.stateClaims(f)
		}
	}
	return result
}

// collect gathers the findings of all checks, with their fixes as the checks offer them.
func (k *facts) collect() Result {
	lines := k.lineResults()
	result := Result{Cut: maps.Clone(lines.cut)}
	if k.isTemplate() {
		result.Template = k.source[0].first
	}
	found := [][]Finding{lines.findings}
	place := map[string]int{}
	for i, check := range k.checks {
		place[check.Name] = i
		if check.file == nil || k.ignores(check.Name, 0) {
			continue
		}
		place[check.Name] += len(k.checks)
		p := k.resultOf(check.Name)
		found = append(found, p.findings)
		if p.cut > 0 {
			result.Cut[check.Name] = p.cut
		}
		if p.isUndecided() {
			result.Undecided = append(result.Undecided, check.Name)
		}
	}
	result.Findings = slices.Concat(found...)
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		if a.Line != b.Line {
			return a.Line - b.Line
		}
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), place[a.Check]-place[b.Check])
	})
	return result
}

func (k *facts) checkNamed(name string) *Check {
	return &k.checks[slices.IndexFunc(k.checks, func(c Check) bool { return c.Name == name })]
}

// checkFile runs one file check. All but too-large judge what the lines mean together,
// which in a template depends on the branches that are taken.
func (k *facts) checkFile(name string) *pass {
	p := k.newPass(k.checkNamed(name))
	p.lines = map[int]bool{}
	if name == "dead-rule" {
		p.budget = k.newBudget(deadRuleShare)
	}
	if !k.isTemplate() || name == "too-large" {
		p.check.file(p)
	}
	return p
}
