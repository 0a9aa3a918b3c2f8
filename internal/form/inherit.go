package form

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// inheritance is how a named group stands to the * rules. The text holds no mark
// for it: a group inherits when it repeats all the shared rules that are due to it.
type inheritance struct {
	due      []compose.Rule
	complete bool
	lines    map[compose.Rule]int // where it repeats them, if it repeats them all
}

func (d *document) inheritance(g syntax.Group) inheritance {
	if compose.IsShared(d.File, g) {
		return inheritance{}
	}
	rules := compose.RulesOn(d.File, g.Rules)
	if len(rules) == 1 && rules[0].ClosesSite() {
		return inheritance{complete: true} // as in most groups of a long file
	}
	first := d.firstLines(g)
	copies := map[compose.Rule]bool{}
	for _, r := range d.shared {
		// Closing the site is always the group's own choice, so that no edit elsewhere opens it.
		if first[r] > 0 && !r.ClosesSite() {
			copies[r] = true
		}
	}
	in := inheritance{lines: map[compose.Rule]int{}, complete: true}
	in.due = compose.Inherit(d.shared, slices.DeleteFunc(rules, func(r compose.Rule) bool { return copies[r] }))
	for _, r := range in.due {
		if in.lines[r] = first[r]; first[r] == 0 {
			return inheritance{due: in.due}
		}
	}
	return in
}

// firstLines returns the first line of each of a group's rules.
func (d *document) firstLines(g syntax.Group) map[compose.Rule]int {
	first := make(map[compose.Rule]int, len(g.Rules))
	for _, n := range slices.Backward(g.Rules) {
		first[d.rule(n)] = n
	}
	return first
}

// keepInheriting returns the file after an edit to its rules, with the change carried
// into each group that inherited before it. The edit must leave the groups in place.
func (d *document) keepInheriting(edits ...syntax.Edit) *syntax.File {
	after := open(d.Apply(edits...))
	if len(after.groups) != len(d.groups) {
		return after.File
	}
	var carried []syntax.Edit
	for i, g := range after.groups {
		before := d.inheritance(d.groups[i])
		if !before.complete {
			continue
		}
		first, copies := after.firstLines(g), map[int]bool{}
		for r := range before.lines {
			copies[first[r]] = true
		}
		own := slices.DeleteFunc(slices.Clone(g.Rules), func(n int) bool { return copies[n] })
		due := compose.Inherit(after.shared, compose.RulesOn(after.File, own))
		carried = append(carried, after.replaceCopies(g, copies, due)...)
	}
	return after.Apply(carried...)
}

// replaceCopies makes the copies of shared rules in a group into those that are due.
// They stand above the group's own rules.
func (d *document) replaceCopies(g syntax.Group, copies map[int]bool, due []compose.Rule) []syntax.Edit {
	missing := map[compose.Rule]bool{}
	for _, r := range due {
		missing[r] = true
	}
	var edits []syntax.Edit
	anchor, left := g.Agents[len(g.Agents)-1], len(g.Rules)
	for _, n := range g.Rules {
		switch r := d.rule(n); {
		case copies[n] && missing[r]:
			delete(missing, r)
			anchor = n
		case copies[n]:
			edits, left = append(edits, syntax.Delete(n)), left-1
		}
	}
	added := slices.DeleteFunc(slices.Clone(due), func(r compose.Rule) bool { return !missing[r] })
	if left == 0 && len(added) == 0 && len(edits) > 0 {
		added = []compose.Rule{{}}
	}
	if len(added) > 0 {
		edits = append(edits, syntax.InsertAfter(anchor, compose.Lines(added)...))
	}
	return edits
}

// setInherit turns a group's switch on or off.
func (d *document) setInherit(g syntax.Group, on bool) *syntax.File {
	in, first, copies := d.inheritance(g), d.firstLines(g), map[int]bool{}
	for _, r := range in.due {
		copies[first[r]] = true
	}
	if !on {
		in.due = nil
	}
	return d.Apply(d.replaceCopies(g, copies, in.due)...)
}
