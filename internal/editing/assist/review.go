package assist

import (
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Review is a file's findings, as an editor shows them.
type Review struct {
	Findings []Located `json:"findings"` // the first few of each check
	Counts   [3]int    `json:"counts"`   // of all findings, by severity
}

// Located is a finding at an editor's position.
type Located struct {
	lint.Finding
	From int       `json:"from"` // in UTF-16 code units, within the line
	To   int       `json:"to"`
	Fix  *lint.Fix `json:"fix"`
}

// Locate puts a file's findings at an editor's positions. recode, unless it is nil, gives bytes as the editor holds them.
func Locate(f *syntax.File, findings []lint.Finding, recode func(string) string) Review {
	const mostOfOneCheck = 50
	if recode == nil {
		recode = func(text string) string { return text }
	}
	// An editor holds the byte order mark as a part of the first line.
	mark := syntax.Measure(recode(f.ByteOrderMark()))
	ruler := syntax.Ruler{File: f, Recode: recode}
	r, shown := Review{Findings: []Located{}}, map[string]int{}
	for _, found := range findings {
		r.Counts[found.Severity]++
		key := found.Check + found.Severity.String()
		shown[key]++
		if shown[key] > mostOfOneCheck {
			continue
		}
		from, to := ruler.At(found.Line, found.Start).Units, ruler.At(found.Line, found.End).Units
		if found.Line == 1 {
			from, to = from+mark.Units, to+mark.Units
		}
		r.Findings = append(r.Findings, Located{found, from, to, found.Fix})
	}
	return r
}
