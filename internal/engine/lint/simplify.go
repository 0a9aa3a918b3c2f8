package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Simplified is a file without its dead rules.
type Simplified struct {
	File      *syntax.File
	Removed   []int    // lines of the original
	GaveUp    bool     // some rules could not be judged, and are kept
	Unchecked []string // the checks for warnings and errors that did not finish
}

// Simplify removes dead rules, but for those that a warning or an error is about: such a
// rule shows what was meant. A template stays whole, as only one of its branches is served.
// The lines in keep stay too, and so does a rule that is dead only because of one with an error.
func Simplify(f *syntax.File, keep ...int) Simplified {
	s := Simplified{File: f}
	var notes Options // they keep no rule, and cost the most
	for _, c := range Checks {
		if c.Severity == Info {
			notes.Ignore = append(notes.Ignore, c.Name)
		}
	}
	result := Run(f, notes)
	if result.Template > 0 || f.Format() != syntax.Text {
		return s
	}
	keep = slices.Clip(keep)
	var broken []int
	for _, finding := range result.Findings {
		if finding.Severity > Info {
			keep = append(keep, finding.Line)
		}
		if finding.Severity == Error && finding.Line > 0 && f.Line(finding.Line).Kind.IsRule() {
			broken = append(broken, finding.Line)
		}
	}
	for _, c := range Checks {
		if c.Severity > Info && (result.Cut[c.Name] > 0 || slices.Contains(result.Undecided, c.Name)) {
			s.Unchecked = append(s.Unchecked, c.Name)
		}
	}
	budget := prove.NewBudget(prove.DefaultSteps)
	s.File, s.Removed = budget.Simplify(f, keep...)
	if len(broken) > 0 {
		// Each rule that stays can make another one needed, so the two files take turns until they agree.
		sound := withEmptyRules(f, slices.Compact(broken))
		for len(s.Removed) > 0 {
			_, dead := budget.Simplify(sound, linesBut(f, s.Removed)...)
			if len(dead) == len(s.Removed) {
				break
			}
			s.File, s.Removed = budget.Simplify(f, linesBut(f, dead)...)
		}
	}
	s.GaveUp = budget.GaveUp()
	return s
}

// withEmptyRules makes some rules match nothing. Groups, line numbers and Google's size limit stay where they are.
func withEmptyRules(f *syntax.File, rules []int) *syntax.File {
	const empty = "Allow:"
	edits := make([]syntax.Edit, len(rules))
	for i, n := range rules {
		edits[i] = syntax.Replace(n, empty+strings.Repeat(" ", max(0, len(f.Text(n))-len(empty))))
	}
	return f.Apply(edits...)
}

// linesBut returns the numbers of all lines but some, which are in order.
func linesBut(f *syntax.File, some []int) (others []int) {
	for n := 1; n <= f.Len(); n++ {
		if _, found := slices.BinarySearch(some, n); !found {
			others = append(others, n)
		}
	}
	return others
}
