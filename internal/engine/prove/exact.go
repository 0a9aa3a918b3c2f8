package prove

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// RobotsException is among the exceptions of any change whose patterns match
// /robots.txt, as no rule closes that (RFC 9309 §2.2.2).
const RobotsException = robotsPath + "$"

const robotsPath = "/robots.txt"

// changeSteps is charged for keeping a change, so that the budget bounds memory too.
const changeSteps = 600

// exactChanges lists changes that cover a URL exactly if its verdict flips, and reports
// whether the list is complete. If it is not, each change is still true.
//
// There is a change for each two rules that win on one URL, one on each side, with
// opposite verdicts. Its exceptions are the rules that outrank either and undo its verdict.
func (c *comparer) exactChanges(before, after *side) (changes []Change, complete bool) {
	b, edits := c.budget, editsBetween(before, after)
	removed := map[match.Rule]bool{}
	for _, e := range edits {
		if e.removed {
			removed[e.rule] = true
		}
	}
	complete = true
	var regions [][]string
	seen := map[[2]match.Rule]bool{} // the old and new winners, in their first spellings
	for _, e := range edits {
		if b.Spent() {
			complete = false
			break
		}
		for _, rival := range b.rivals(e) {
			url, answer := b.bothWin(e, rival)
			complete = complete && answer != Undecided
			if answer != Found {
				continue
			}
			winners := [2]match.Rule{e.other.spellings(rival)[0], e.own.spellings(e.rule)[0]}
			if e.removed {
				slices.Reverse(winners[:])
			}
			if seen[winners] {
				continue
			}
			seen[winners] = true
			named, against := e, rival
			own, others := e.own.spellings(e.rule), e.other.spellings(rival)
			if !e.removed && removed[rival] && contains(own, others) && !contains(others, own) {
				// Both are edits, and the narrower says more.
				named, against = edit{rule: rival, own: e.other, other: e.own, removed: true}, e.rule
			}
			change, region := b.delimit(named, against, url)
			changes, regions = append(changes, change), append(regions, region)
		}
	}
	return c.spare.dropCovered(changes, regions, after.rules.Dialect), complete
}

// rivals returns the rules of the other side that might give the opposite verdict on
// one of the rule's URLs. The zero Rule, for the default verdict, goes first.
func (b *Budget) rivals(e edit) []match.Rule {
	var rivals []match.Rule
	if !e.rule.Allows() {
		rivals = append(rivals, match.Rule{})
	}
	rivals = slices.AppendSeq(rivals, e.other.withVerdict(!e.rule.Allows()).Compatible(e.rule.Head()))
	b.left -= 2 * len(rivals)
	return rivals
}

func globOf(r match.Rule) string {
	if r == (match.Rule{}) {
		return everything
	}
	return r.Glob()
}

// bothWin searches for a URL on which the edited rule wins on its side, and the rival on the other.
func (b *Budget) bothWin(e edit, rival match.Rule) (string, Answer) {
	q := b.ask(func(path string) bool {
		return e.own.rules.Winner(path, nil) == e.rule && e.other.rules.Winner(path, nil) == rival
	}, e.own.rules, e.other.rules)
	q.try(e.rule.Glob(), globOf(rival))
	return q.url, q.answer
}

// delimit returns the change that two winners make, and globs that hold all its URLs.
func (b *Budget) delimit(e edit, rival match.Rule, url string) (Change, []string) {
	c, own, others := e.change(rival, url), e.own.spellings(e.rule), e.other.spellings(rival)
	region := globsOf(own)
	if rival != (match.Rule{}) && !contains(others, own) {
		c.Also = []string{e.other.written(rival)}
		region = b.intersect(region, globsOf(others))
	}
	exceptions := append(b.undoing(e.own, e.rule, region), b.undoing(e.other, rival, region)...)
	c.Except = widest(exceptions, e.own.rules.Dialect)
	if matchesAny(own, robotsPath) && (c.Also == nil || matchesAny(others, robotsPath)) {
		c.Except = append(c.Except, RobotsException)
	}
	b.left -= changeSteps + len(c.Pattern) + len(strings.Join(c.Also, ""))
	return c, region
}

func globsOf(rules []match.Rule) []string {
	globs := make([]string, len(rules))
	for i, r := range rules {
		globs[i] = r.Glob()
	}
	return globs
}

// intersect returns the merges of two unions of globs. If they are too many it returns
// the first union, which holds them all, and so can only add needless exceptions.
func (b *Budget) intersect(x, y []string) []string {
	const most = 64
	var merges []string
	q := &question{budget: b, floor: b.left / 2, collect: func(witness string) bool {
		if glob := fill(witness, "*"); !slices.Contains(merges, glob) {
			merges = append(merges, glob)
		}
		return len(merges) <= most
	}}
	for _, a := range x {
		for _, b := range y {
			if !q.try(a, b) {
				return x
			}
		}
	}
	return merges
}

// exception is a rule that keeps some URLs of a change from flipping.
type exception struct {
	written   string
	spellings []match.Rule
}

// undoing returns the rules that outrank the winner, and give the opposite verdict
// somewhere in the region. One that is undecided is kept, as it takes no URL from the winner.
func (b *Budget) undoing(s *side, winner match.Rule, region []string) []exception {
	var found []match.Rule
	var isFound map[match.Rule]bool
	for _, glob := range region {
		head, _, _ := strings.Cut(glob, "*")
		for r := range s.withVerdict(!winner.Allows()).Compatible(head) {
			b.left -= 2
			if r.Rank < winner.Rank || isFound[r] {
				continue
			}
			q := b.ask(func(path string) bool { return s.rules.Winner(path, nil) == r }, s.rules)
			q.try(glob, r.Glob())
			if q.answer == None {
				continue
			}
			if isFound == nil {
				isFound = map[match.Rule]bool{}
			}
			isFound[r], found = true, append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b match.Rule) int { return a.Line - b.Line })
	exceptions := make([]exception, len(found))
	for i, r := range found {
		exceptions[i] = exception{s.written(r), s.spellings(r)}
		b.left -= compileSteps + 4*len(exceptions[i].written)
	}
	return exceptions
}

// widest returns the patterns of the exceptions that no other one contains.
func widest(exceptions []exception, d match.Dialect) []string {
	var patterns []string
	for _, e := range exceptions {
		patterns = append(patterns, e.written)
	}
	if len(patterns) < 2 {
		return patterns
	}
	all, dropped := match.Patterns(d, patterns...), map[int]bool{}
	for i, e := range slices.Backward(exceptions) {
		isLeftOut := func(witness string) bool { return winnerWithout(all, witness, i+1, dropped).Line == 0 }
		if !slices.ContainsFunc(witnessesOf(e.spellings), isLeftOut) {
			dropped[i+1] = true
		}
	}
	var kept []string
	for i, pattern := range patterns {
		if !dropped[i+1] {
			kept = append(kept, pattern)
		}
	}
	return kept
}

// witnessesOf returns the most general paths of some rules.
func witnessesOf(rules []match.Rule) []string {
	var witnesses []string
	for _, glob := range globsOf(rules) {
		if glob[0] == '*' {
			witnesses = append(witnesses, rooted(glob)...)
		} else {
			witnesses = append(witnesses, glob)
		}
	}
	for i, glob := range witnesses {
		witnesses[i] = strings.ReplaceAll(glob, "*", filler)
	}
	return witnesses
}

// contains reports whether the outer rules match every URL that the inner ones do.
func contains(outer, inner []match.Rule) bool {
	return !slices.ContainsFunc(witnessesOf(inner), func(witness string) bool { return !matchesAny(outer, witness) })
}

func matchesAny(rules []match.Rule, path string) bool {
	return slices.ContainsFunc(rules, func(r match.Rule) bool { return r.Matches(path) })
}
