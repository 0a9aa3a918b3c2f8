package prove

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Change is a set of URLs whose verdict an added or removed rule turns round.
//
// From CompareExactly, it is just the URLs that match Pattern and all of Also, and none
// of Except, each read as the crawler reads a rule. Compare leaves both lists out.
type Change struct {
	Pattern       string // of that rule, as written
	Also, Except  []string
	Removed       bool   // the rule is in the old file, not the new
	URL           string // an example, confirmed by both matchers
	Before, After match.Verdict
}

// Line returns the line of the added or removed rule, in the file that holds it.
// It is 0 where a status decides.
func (c Change) Line() int {
	if c.Removed {
		return c.Before.Line
	}
	return c.After.Line
}

// edit is a rule that only one of two sides has. Wherever the sides disagree,
// one of the two winning rules is such a rule.
type edit struct {
	rule       match.Rule
	own, other *side
	removed    bool
}

func editsBetween(before, after *side) []edit {
	added, removed := unshared(before.rules, after.rules)
	edits := make([]edit, 0, len(added)+len(removed))
	for _, r := range added {
		edits = append(edits, edit{rule: r, own: after, other: before})
	}
	for _, r := range removed {
		edits = append(edits, edit{rule: r, own: before, other: after, removed: true})
	}
	return edits
}

// change describes the URLs, such as url, on which the rule wins against this rival.
func (e edit) change(rival match.Rule, url string) Change {
	c := Change{Pattern: e.own.written(e.rule), Removed: e.removed, URL: url}
	c.Before, c.After = rival.Verdict(), e.rule.Verdict()
	if e.removed {
		c.Before, c.After = c.After, c.Before
	}
	return c
}

// sampleChanges gives one example for each rule that changes a verdict, and reports
// whether the list is complete.
func (b *Budget) sampleChanges(before, after *side) (changes []Change, complete bool) {
	complete = true
	seen := map[[2]match.Verdict]bool{}
	for _, e := range editsBetween(before, after) {
		url, answer := b.Decides(e.rule, e.own.rules, e.other.rules, func(match.Rule) bool { return true })
		complete = complete && answer != Undecided
		if answer != Found {
			continue
		}
		c := e.change(e.other.rules.Winner(match.Path(url, e.other.rules.Dialect), nil), url)
		if pair := [2]match.Verdict{c.Before, c.After}; !seen[pair] {
			seen[pair] = true
			changes = append(changes, c)
		}
	}
	return changes, complete
}

// unshared returns the rules that only after has, and those that only before has.
func unshared(before, after *match.RuleSet) (added, removed []match.Rule) {
	const inBefore, inAfter = 1, 2
	sides := make(map[match.Rule]uint8, before.Len())
	mark := func(rules *match.RuleSet, side uint8) (first []match.Rule) {
		for r := range rules.Rules() {
			key := r
			key.Line = 0
			if sides[key] == 0 {
				first = append(first, r)
			}
			sides[key] |= side
		}
		return first
	}
	removed, added = mark(before, inBefore), mark(after, inAfter)
	return added, slices.DeleteFunc(removed, func(r match.Rule) bool {
		r.Line = 0
		return sides[r] != inBefore
	})
}
