package tidy

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// group is a group of a file, with the comments that belong to it.
type group struct {
	first, lastAgent int   // its crawlers and their comments stand on these lines and between them
	records          []int // its rules, delays and signals
	last             int   // its last record, or the last of the comments directly below that
}

// move takes the crawlers of one group to an earlier one that says the same.
type move struct{ from, to group }

// findMoves returns a move for each group that repeats an earlier one, from the top.
func findMoves(f *syntax.File) (moves []move) {
	earliest := map[string]group{}
	cut := f.FirstLinePastLimit() // what Google reads of a larger file must not move
	for _, written := range f.Groups(syntax.Standard) {
		g, mayMerge := readGroup(f, written)
		if !mayMerge || g.first <= cut {
			continue
		}
		key := g.content(f)
		if to, found := earliest[key]; found {
			moves = append(moves, move{g, to})
		} else {
			earliest[key] = g
		}
	}
	return moves
}

// loneRules returns the rules that are all that a group says, where it can merge. Were one removed
// as dead, an empty Disallow would stay, which reads as if its crawlers were let in.
func loneRules(f *syntax.File) (lines []int) {
	for _, m := range findMoves(f) {
		if len(m.from.records) == 1 && len(m.to.records) == 1 {
			lines = append(lines, m.from.records[0], m.to.records[0])
		}
	}
	return lines
}

func usualRecord(l syntax.Line) string {
	return syntax.Record(syntax.LookupDirective(l.Key).Key, l.Value)
}

// readGroup reports whether a group may be merged. The * group may not, or a later rule for
// all would reach the named crawlers too. Nor may one with a mark or an ignore comment, with a line
// that crawlers read differently, with a rule that a # may cut short, or with a record that only some of its crawlers get.
func readGroup(f *syntax.File, written syntax.Group) (g group, mayMerge bool) {
	g = group{first: firstComment(f, written.Start()), lastAgent: written.Agents[len(written.Agents)-1]}
	mayBeCut := func(n int) bool { return f.Line(n).CommentTouchesValue() }
	if len(written.Rules) == 0 || compose.IsShared(f, written) || slices.ContainsFunc(written.Rules, mayBeCut) {
		return g, false
	}
	end := written.End
	if end <= f.Len() {
		end = firstComment(f, end)
	}
	for n := g.first; n < end; n++ {
		l := f.Line(n)
		isRecord := l.Kind > syntax.Agent && syntax.LookupDirective(l.Key).InGroup
		switch {
		case l.Kind == syntax.Unknown, strings.Contains(l.Comment, "robotsmith"), isRecord && n < g.lastAgent:
			return g, false
		case isRecord:
			g.records, g.last = append(g.records, n), n
		case l.IsComment() && g.last == n-1 && n > g.lastAgent:
			g.last = n
		}
	}
	return g, true
}

// firstComment returns the first of the comments that lead up to a group, across blank lines.
// Those that hang directly below an earlier record belong to that.
func firstComment(f *syntax.File, start int) int {
	first := f.Heading(start)
	for n := first - 1; n >= 1 && f.Line(n).Kind == syntax.Empty && !endsBlock(f.Line(n)); n-- {
		if f.Line(n).IsBlank() {
			first = n + 1
		}
	}
	return first
}

// content is equal for groups that say the same. The order of rules does not count, but that of other records does.
func (g group) content(f *syntax.File) string {
	var rules, others []string
	for _, n := range g.records {
		if l := f.Line(n); l.Kind.IsRule() {
			rules = append(rules, usualRecord(l))
		} else {
			others = append(others, usualRecord(l))
		}
	}
	slices.Sort(rules)
	return strings.Join(append(slices.Compact(rules), others...), "\n")
}

// editsFor returns the edits that make some moves. A comment on one of several records goes above the
// copy that stays, and any other goes with the crawlers. A sitemap among the records stays where it is.
func editsFor(f *syntax.File, moves []move) (edits []syntax.Edit) {
	var commentsOnRecords []syntax.Edit
	for _, m := range moves {
		var crawlers, comments []string
		staying := map[string]int{}
		for _, n := range slices.Backward(m.to.records) {
			staying[usualRecord(f.Line(n))] = n
		}
		above := 0 // how many of the comments stand between this line and the record before it
		for n := m.from.first; n <= m.from.last; n++ {
			l := f.Line(n)
			_, isRecord := slices.BinarySearch(m.from.records, n)
			switch {
			case l.IsBlank():
			case n <= m.from.lastAgent:
				crawlers = append(crawlers, l.Text)
			case l.IsComment():
				comments = append(comments, l.Text)
				above++
			case !isRecord:
				edits = append(edits, syntax.InsertAfter(n-1, comments[len(comments)-above:]...))
				comments, above = comments[:len(comments)-above], 0
				continue
			default:
				if above = 0; l.Comment != "" {
					comments = append(comments, l.Comment)
				}
				if len(m.from.records) > 1 {
					commentsOnRecords = append(commentsOnRecords, syntax.InsertAfter(staying[usualRecord(l)]-1, comments...))
					comments = nil
				}
			}
			edits = append(edits, syntax.Delete(n))
		}
		firstAgent := f.Find(m.from.first, syntax.Standard, syntax.Agent)
		at := slices.Index(crawlers, f.Text(firstAgent))
		edits = append(edits, syntax.InsertAfter(m.to.lastAgent, slices.Insert(crawlers, at, comments...)...))
	}
	return append(edits, commentsOnRecords...) // last, so that they stand below the crawlers that go to the same place
}
