package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// draft gathers the lines to take out of a document and to put into it.
type draft struct {
	*document
	gone  map[int]bool
	added map[int][]string // by the line that they follow
}

func (d *document) draft() *draft { return &draft{d, map[int]bool{}, map[int][]string{}} }

func (d *draft) edits() (edits []syntax.Edit) {
	for n, gone := range d.gone {
		if gone {
			edits = append(edits, syntax.Delete(n))
		}
	}
	for n, lines := range d.added {
		edits = append(edits, syntax.InsertAfter(n, lines...))
	}
	return edits
}

// steps returns the edits that make each block follow what has changed since the document
// before. It writes only the difference, so a block that the user has edited stays so.
func (d *document) steps() []syntax.Edit {
	draft := d.draft()
	var changed []*block
	for _, b := range d.blocks {
		if b.before == nil {
			continue
		}
		draft.moveOutLookalikes(b)
		if b.before.first == 0 || !slices.Equal(b.due, b.before.due) {
			draft.rewrite(b)
			changed = append(changed, b)
		}
	}
	for _, b := range changed {
		if draft.keepGroupWhole(b) {
			draft.leaveARule(b)
		}
	}
	return draft.edits()
}

// moveOutLookalikes moves a line of the user's to below the marks, if the block could now be taken to have written it.
func (d *draft) moveOutLookalikes(b *block) {
	for n := b.first + 1; n < b.last; n++ {
		record := usualForm(d.Line(n))
		if b.lines[record] == n && b.could(record) && !b.before.could(record) {
			d.gone[n], d.added[b.last] = true, append(d.added[b.last], d.Text(n))
		}
	}
}

func (d *draft) rewrite(b *block) {
	for _, record := range except(b.before.due, setOf(b.due)) {
		if n := b.lines[record]; n > 0 {
			d.gone[n] = true
		}
	}
	after := b.first
	if !b.shutsOut() {
		after = max(after, lastAgent(d.groups[b.group]))
	}
	for _, record := range b.kept {
		if n := b.lines[record]; n > 0 {
			after = n
			continue
		}
		// A rule above a crawler that the user added between the marks would cut the group in two.
		for n := after + 1; isRule(record) && n < b.last; n++ {
			if d.is(n, syntax.Agent) {
				after = n
			}
		}
		d.added[after] = append(d.added[after], record)
	}
	// Only an empty rule that leaveARule would write again may go.
	if n := b.lines[emptyRule]; n > 0 && len(d.groups[b.group].Rules) == 1 && slices.ContainsFunc(b.kept, isRule) {
		d.gone[n] = true
	}
}

func isRule(record string) bool {
	return strings.HasPrefix(record, "Allow:") || strings.HasPrefix(record, "Disallow:")
}

// erase takes out a block's marks and the lines that it wrote.
func (d *draft) erase(b *block) {
	d.gone[b.first], d.gone[b.last] = true, true
	for record, n := range b.lines {
		d.gone[n] = d.written[n] || record == emptyRule || scaffolding[record] && b.preset != nil && !b.shutsOut()
	}
	if d.keepGroupWhole(b) {
		g := d.groups[b.group]
		startedIt := g.Start() > b.first
		if startedIt {
			d.spare([]int{b.lines[emptyRule]})
		}
		// A last group of the user's without a rule stays so, as that is how the block found it.
		if startedIt || g.End <= d.Len() {
			d.leaveARule(b)
		}
		return
	}
	for n := b.first; n <= b.last; n++ {
		if !d.gone[n] {
			return
		}
	}
	d.dropSeparator(b.first, b.last)
}

// dropSeparator takes out the blank line that parts some lines from the rest of the file.
func (d *draft) dropSeparator(first, last int) {
	if first > 1 && d.Line(first-1).IsBlank() {
		d.gone[first-1] = true
	} else if first == 1 && last < d.Len() && d.Line(last+1).IsBlank() {
		d.gone[last+1] = true
	}
}

// keepGroupWhole spares the lines of a block that the user's own depend on: the crawlers
// that their rules are for, or the rule for their crawlers. It reports whether the group stays.
func (d *draft) keepGroupWhole(b *block) bool {
	if b.group < 0 {
		return false
	}
	g := d.groups[b.group]
	getsAgents := b.shutsOut() && len(b.kept) > 0 && !d.gone[b.first]
	switch {
	case getsAgents || len(except(g.Agents, d.gone)) > 0:
		if b.shutsOut() {
			d.spare(g.Rules)
		}
	case d.holdsMore(b.group):
		d.spare(g.Agents)
	default:
		return false
	}
	return true
}

// leaveARule keeps a block's group from joining the next, or one that is typed below it.
func (d *draft) leaveARule(b *block) {
	g := d.groups[b.group]
	if len(except(g.Rules, d.gone)) > 0 {
		return
	}
	for n := g.Start(); n < g.End; n++ {
		if slices.ContainsFunc(d.added[n], isRule) {
			return
		}
	}
	d.added[b.last-1] = append(d.added[b.last-1], emptyRule)
}

func (d *draft) spare(lines []int) {
	for _, n := range lines {
		d.gone[n] = false
	}
}

// holdsMore reports whether a record or a block of a group is to stay.
func (d *draft) holdsMore(i int) bool {
	g := d.groups[i]
	for n := g.Start(); n < g.End; n++ {
		if !d.gone[n] && isInGroup(d.Line(n)) {
			return true
		}
	}
	return slices.ContainsFunc(d.inGroup[i], func(b *block) bool { return !b.shutsOut() && !d.gone[b.first] })
}

// isInGroup reports whether a line says something to its group's crawlers alone.
func isInGroup(l syntax.Line) bool {
	return l.GoogleKind.IsRule() || l.Kind > syntax.Unknown && syntax.LookupDirective(l.Key).InGroup
}

// erase takes a block out of the file. Crawlers that it leaves named, for a line of the user's, get the shared rules back.
func (e *Editor) erase(b *block) {
	draft := e.doc.draft()
	draft.erase(b)
	left := 0 // where its first crawler will be, if that stays
	if b.shutsOut() && b.group >= 0 && !draft.gone[e.doc.groups[b.group].Start()] {
		left = len(except(lineRange(1, e.doc.groups[b.group].Start()), draft.gone))
	}
	e.change(left, draft.edits()...)
	if left == 0 {
		return
	}
	if i := syntax.GroupOf(e.doc.groups, e.Line); !e.doc.given(i).IsClosed() && e.doc.copiesIn(i) == nil {
		e.say(fmt.Sprintf("The group on line %d stays, as it holds a line of yours, and follows the rules for all crawlers.", e.Line))
		e.addBlock(i, sharedMark(match.Star))
	}
}

// refill writes the lines of a block that the user has taken out.
func (e *Editor) refill(b *block) {
	b.due = b.kept // The lines that the earlier plan lacks are written.
	e.change(b.first)
}
