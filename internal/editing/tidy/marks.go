package tidy

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func opensBlock(l syntax.Line) bool {
	return l.IsComment() && !endsBlock(l) && edit.WithoutMark(l.Comment) != l.Comment
}

func endsBlock(l syntax.Line) bool { return l.IsComment() && edit.WithoutMark(l.Comment) == "" }

// layOut is File.Tidy, but an end mark stays with its block and does not head the next group.
func layOut(f *syntax.File) *syntax.File {
	var edits []syntax.Edit
	cut := f.FirstLinePastLimit()
	for _, g := range f.Groups(syntax.Standard) {
		for n := max(f.Heading(g.Start()), cut+1); n < g.Start(); n++ {
			if endsBlock(f.Line(n)) {
				edits = append(edits, syntax.InsertAfter(n, ""))
			}
		}
	}
	if len(edits) == 0 {
		return f.Tidy()
	}
	if spaced := f.Apply(edits...); spaced.FirstLinePastLimit() == cut {
		f = spaced
	}
	return f.Tidy()
}

// markedRules returns the lines of the rules between marks, and of the same rules elsewhere.
// A copy whose source is gone would become the user's own line.
func markedRules(f *syntax.File) (lines []int) {
	marked := map[compose.Rule]bool{}
	ruleOn := func(l syntax.Line) compose.Rule { return compose.Rule{Allow: l.Kind == syntax.Allow, Pattern: l.Value} }
	inBlock := false
	for l := range f.Lines() {
		inBlock = opensBlock(l) || inBlock && !endsBlock(l)
		if inBlock && l.Kind.IsRule() {
			marked[ruleOn(l)] = true
		}
	}
	for l := range f.Lines() {
		if l.Kind.IsRule() && marked[ruleOn(l)] {
			lines = append(lines, l.Number)
		}
	}
	return lines
}
