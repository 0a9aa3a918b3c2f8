package lint

import (
	"slices"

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
// The lines in keep stay too.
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
	for _, finding := range result.Findings {
		if finding.Severity > Info {
			keep = append(keep, finding.Line)
		}
	}
	for _, c := range Checks {
		if c.Severity > Info && (result.Cut[c.Name] > 0 || slices.Contains(result.Undecided, c.Name)) {
			s.Unchecked = append(s.Unchecked, c.Name)
		}
	}
	budget := prove.NewBudget(prove.DefaultSteps)
	s.File, s.Removed = budget.Simplify(f, keep...)
	s.GaveUp = budget.GaveUp()
	return s
}
