package edit

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// This file knows where lines go, and which lines belong to a group.

// past returns line n or, if that is within marks, the closing one.
func (d *document) past(n int) int {
	if b := d.blockAround(n); b != nil {
		return b.last
	}
	return n
}

// tail returns the line after which a group's next rule goes: its last that wanted accepts,
// or its last block. It stays above a mistyped User-agent line, where a group ends for Google.
func (d *document) tail(i int, wanted func(n int) bool) int {
	g := d.groups[i]
	after := lastAgent(g)
	for n := after + 1; n < g.End; n++ {
		kind, _ := d.Read(n, syntax.Google)
		if kind == syntax.Agent && len(g.Rules) > 0 && n > g.Rules[0] {
			break
		}
		if b := d.blockAround(n); b != nil && b.group == i || d.is(n, syntax.Allow, syntax.Disallow) && wanted(n) {
			after = n
		}
	}
	return d.past(after)
}

func (d *document) afterRules(i int) int { return d.tail(i, func(int) bool { return true }) }

// addBlock puts empty marks into a group, and so has them filled. They go above an empty
// rule, at which a parser that takes the first match would stop.
func (e *Editor) addBlock(i int, m mark) {
	d := e.doc
	after := d.tail(i, func(n int) bool { return d.value(n) != "" })
	if m.source != "" {
		after = d.past(lastAgent(d.groups[i]))
	}
	e.change(after+1, syntax.InsertAfter(after, m.lines()...))
}

// extent returns the lines that move or go with a group: from its heading to its last rule,
// record or mark, with the unknown lines that follow without a blank one. Sitemaps after it, and a comment above the first group, belong to the file.
func (d *document) extent(i int) (first, last int) {
	g := d.groups[i]
	last = d.afterRules(i)
	inParagraph := true
	for n := last + 1; n < g.End; n++ {
		l := d.Line(n)
		inParagraph = inParagraph && !l.IsBlank()
		if isInGroup(l) || inParagraph && l.GoogleKind == syntax.Unknown && !l.IsComment() {
			last, inParagraph = d.past(n), true
		}
	}
	first = g.Start()
	if b := d.blockAround(first); b != nil {
		return b.first, last
	}
	heading := d.Heading(first)
	for n := heading; n < first; n++ {
		if markText(d.File, n) != "" {
			return first, last
		}
	}
	if i > 0 && d.Line(heading-1).IsBlank() {
		first = heading
	}
	return first, last
}

// extentToMove is extent, with the comment above the first group unless that opens the file and names none of its crawlers.
func (d *document) extentToMove(i int) (first, last int) {
	first, last = d.extent(i)
	if i > 0 || d.blockAround(first) != nil {
		return first, last
	}
	heading := d.Heading(first)
	for n := heading; n < first; n++ {
		comment := strings.ToLower(d.Text(n))
		if heading > 1 || slices.ContainsFunc(d.namesOf(i), func(name string) bool { return strings.Contains(comment, strings.ToLower(name)) }) {
			return heading, last
		}
	}
	return first, last
}

// placeForGroup returns the line after which a new group goes: after the last one, and so before
// the sitemaps. A last group that has no rule stays last, or it would join the new one.
func (d *document) placeForGroup() int {
	for i, g := range slices.Backward(d.groups) {
		if len(g.Rules) > 0 {
			_, last := d.extent(i)
			for last < d.Len() && d.Line(last+1).IsBlank() && d.blockAround(last+2) != nil && d.blockAround(last+2).group < 0 {
				last = d.past(last + 2)
			}
			return last
		}
	}
	after := d.Len()
	if first := d.Find(1, syntax.Google, syntax.Agent); first <= d.Len() {
		after = d.Heading(first) - 1
	}
	for after > 0 && (d.Line(after).IsBlank() || d.is(after, syntax.Sitemap)) {
		after--
	}
	return after
}

// addGroup writes the lines of a new group, a blank line apart from the rest. The last becomes e.Line.
func (e *Editor) addGroup(lines []string) {
	after := e.doc.placeForGroup()
	switch {
	case after > 0:
		e.change(after+1+len(lines), syntax.InsertAfter(after, slices.Insert(lines, 0, "")...))
	case e.doc.Len() > 0:
		e.change(len(lines), syntax.InsertAfter(0, append(lines, "")...))
	default:
		e.change(len(lines), syntax.InsertAfter(0, lines...))
	}
}

// RemoveGroup takes out the group that holds a line, and spares the file's own records within it.
func (e *Editor) RemoveGroup(line int) error {
	d := e.doc
	i, err := d.groupAt(line)
	if err != nil {
		return err
	}
	first, last := d.extent(i)
	draft := d.draft()
	for n := first; n <= last; n++ {
		l := d.Line(n)
		draft.gone[n] = l.Kind <= syntax.Unknown || isInGroup(l)
	}
	draft.dropSeparator(first, last)
	e.change(0, draft.edits()...)
	return nil
}

// MoveGroup moves the group that holds a line one place: down by 1, or up by -1.
func (e *Editor) MoveGroup(line, by int) error {
	d := e.doc
	i, err := d.groupAt(line)
	upper := min(i, i+by)
	if err != nil || upper < 0 || upper+1 >= len(d.groups) {
		return err
	}
	first, upperLast := d.extentToMove(upper)
	lowerFirst, last := d.extent(upper + 1)
	moved := lineRange(lowerFirst, last)
	const blankLine, ruleLine = 0, -1
	if first > 1 && d.Line(first-1).IsComment() && d.Line(lowerFirst).IsComment() {
		moved = slices.Insert(moved, 0, blankLine) // or its heading would become part of the file's
	}
	if len(d.groups[upper+1].Rules) == 0 {
		moved = append(moved, ruleLine) // or it would join the other
	}
	moved = slices.Concat(moved, lineRange(upperLast+1, lowerFirst-1), lineRange(first, upperLast))
	lines := make([]string, len(moved))
	for j, n := range moved {
		if n == ruleLine {
			lines[j] = emptyRule
		} else if n != blankLine {
			lines[j] = d.Text(n)
		}
	}
	e.Line = d.groups[i].Start()
	e.renumber(slices.Concat(lineRange(1, first-1), moved, lineRange(last+1, d.Len())))
	e.doc = open(d.Apply(syntax.Edit{Line: first, Remove: last - first + 1, Insert: lines}), d.presets, nil)
	return nil
}

func lineRange(first, last int) (lines []int) {
	for n := first; n <= last; n++ {
		lines = append(lines, n)
	}
	return lines
}
