// Package prove answers questions about all URLs at once: what an edit changes,
// whether an expectation holds, and whether a rule is dead.
//
// What two globs both match is a finite union of globs, their merges. A merge's
// witness has a filler, found in no pattern, in place of each *. A pattern can only
// take a filler with its own *, so one that matches the witness matches the whole
// merge: the witness is the URL of the merge that the fewest rules match. If rule a
// wins on some URL in one file and rule b in another, both therefore win on the
// witness of one of their merges, and trying those witnesses is enough.
package prove

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// filler stands for any text. Compiled patterns are ASCII, so none holds it.
const filler = "\xff"

// everything is the glob of the default verdict, which counts as an Allow of length 0.
const everything = "/*"

// Answer is the outcome of a search for a URL.
type Answer uint8

// A search that runs out of budget is Undecided, which must never be taken for None.
const (
	None Answer = iota
	Found
	Undecided
)

// question is a search for a URL of which holds is true.
type question struct {
	budget  *Budget
	dialect match.Dialect
	holds   func(path string) bool
	cost    int // steps that holds takes, beyond reading the path

	collect func(witness string) bool // if set, takes each witness unjudged, and says whether to go on

	floor  int // the question gives up when the budget falls to this
	answer Answer
	url    string
}

// ask starts a question whose predicate consults these rule sets. It may use half
// of what is left, so that one hard question does not starve the easy ones after it.
func (b *Budget) ask(holds func(path string) bool, sets ...*match.RuleSet) *question {
	q := &question{budget: b, dialect: sets[0].Dialect, holds: holds, cost: 16, floor: max(0, b.left/2)}
	for _, s := range sets {
		q.cost += 4 * s.Cost()
	}
	return q
}

// spend takes steps from the budget, and reports whether the search should go on.
func (q *question) spend(steps int) bool {
	if q.answer == Found {
		return false
	}
	if q.budget.Spent() || q.budget.left <= q.floor {
		q.answer, q.budget.gaveUp = Undecided, true
		return false
	}
	q.budget.left -= steps
	return true
}

// tryAgainst tries the rule with each rule of rivals that has the given verdict.
// The default verdict goes first, since it gives the most general example.
func (q *question) tryAgainst(r match.Rule, rivals *match.RuleSet, allows bool) {
	if allows && (!q.try(r.Glob(), everything) || !rivals.HasAllow()) {
		return
	}
	for rival := range rivals.Compatible(r.Head()) {
		if !q.spend(2) || rival.Allows() == allows && !q.try(r.Glob(), rival.Glob()) {
			return
		}
	}
}

// try judges the witnesses of two globs, and reports whether the search should go on.
func (q *question) try(a, b string) bool {
	if a[0] != '*' || b[0] != '*' {
		return q.merge(a, b, make([]byte, 0, len(a)+len(b)))
	}
	// Every path starts with a slash, which each glob takes with its * or with a literal.
	for _, a := range rooted(a) {
		if !q.try(a, b) {
			return false
		}
	}
	return true
}

// rooted splits a glob that starts with * into globs that start with a slash.
func rooted(glob string) []string {
	if rest := strings.TrimLeft(glob, "*"); strings.HasPrefix(rest, "/") {
		return []string{rest, "/" + glob}
	}
	return []string{"/" + glob}
}

// merge walks two globs from the left, with the witness so far in w.
func (q *question) merge(a, b string, w []byte) bool {
	for q.spend(1) {
		if strings.HasPrefix(b, "*") {
			a, b = b, a
		}
		switch {
		case a == "" && b == "":
			return q.judge(string(w))
		case strings.HasPrefix(a, "**"):
			a = a[1:]
		case strings.HasPrefix(b, "**"):
			b = b[1:]
		case !strings.HasPrefix(a, "*"):
			if a == "" || b == "" || a[0] != b[0] {
				return true
			}
			a, b, w = a[1:], b[1:], append(w, a[0])
		case b == "":
			a = a[1:]
		case b[0] == '*':
			// Both take any text here, and one of them ends first. A final * loses nothing by going on.
			w = append(w, filler...)
			switch {
			case a == "*" && b == "*":
				a, b = "", ""
			case a == "*":
				b = b[1:]
			case b != "*" && !q.merge(a, b[1:], w):
				return false
			default:
				a = a[1:]
			}
		default:
			// The * ends here, or takes the other side's literal.
			if len(a) > 1 && a[1] == b[0] && !q.merge(a[1:], b, w) {
				return false
			}
			b, w = b[1:], append(w, b[0])
		}
	}
	return false
}

// judge tests a witness, and reports whether the search should go on.
func (q *question) judge(witness string) bool {
	if !q.spend(q.cost*(1+len(witness)/32) + len(witness)) {
		return false
	}
	if q.collect != nil {
		return q.collect(witness)
	}
	// A witness that no crawler would send, such as one with a raw space, proves nothing.
	if !q.holds(witness) || !q.isSent(fill(witness, "x")) {
		return true
	}
	for path := range examples(witness) {
		if q.spend(q.cost+len(path)) && q.isSent(path) && q.holds(path) {
			q.answer, q.url = Found, asURL(path)
			return false
		}
	}
	q.answer = Undecided // rules name every character that might stand for the filler
	return true
}

// isSent reports whether a crawler would send the path just as it is.
func (q *question) isSent(path string) bool { return match.Path(path, q.dialect) == path }
