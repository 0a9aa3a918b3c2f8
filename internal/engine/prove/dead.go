package prove

import (
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Uses lists, for each rule line, what it compiles to for every crawler that it
// serves, in both dialects. A rule is dead only if it is dead in all of them.
type Uses struct {
	budget *Budget
	byLine map[int][]use
	whole  bool // the budget sufficed to list every use
}

type use struct {
	rule match.Rule
	set  *match.RuleSet
}

// Uses compiles the file for each name in it.
func (b *Budget) Uses(dir *match.Directory) *Uses {
	sets, whole := b.ruleSets(dir)
	u := &Uses{budget: b, byLine: map[int][]use{}, whole: whole}
	for _, set := range sets {
		for r := range set.Rules() {
			u.byLine[r.Line] = append(u.byLine[r.Line], use{r, set})
		}
	}
	return u
}

// ruleSets returns every rule set of a file, or none if they would take too much time or memory.
func (b *Budget) ruleSets(dir *match.Directory) (sets []*match.RuleSet, ok bool) {
	const leastRoom, roomPerLine = 600_000, 4 // in rules
	room := max(leastRoom, roomPerLine*dir.File.Len())
	seen := map[*match.RuleSet]bool{}
	for _, name := range namesIn(dir.File, match.Auto) {
		for _, dialect := range []match.Dialect{match.Auto, match.RFC9309, match.Google} {
			set := dir.Matcher(match.Resolve(name, dialect)).RuleSet
			if seen[set] {
				continue
			}
			seen[set] = true
			sets = append(sets, set)
			room -= set.Len()
			b.Compile(set)
			if room < 0 || b.Spent() {
				b.gaveUp = true
				return nil, false
			}
		}
	}
	return sets, true
}

// Within returns the same uses, with their questions paid from another budget.
func (u *Uses) Within(b *Budget) *Uses { return &Uses{b, u.byLine, u.whole} }

// Compile pays for a rule set that was compiled for a question.
func (b *Budget) Compile(set *match.RuleSet) { b.left -= compileSteps * set.Len() }

// Spend pays for work that is done outside a question.
func (b *Budget) Spend(steps int) { b.left -= steps }

// compileSteps is about what compiling and indexing one rule costs.
const compileSteps = 60

// Live searches for a URL whose verdict changes if the line goes, once the lines
// in gone have gone. None means that the rule is dead.
func (u *Uses) Live(line int, gone map[int]bool) Answer {
	if !u.whole {
		u.budget.gaveUp = true
		return Undecided
	}
	answer := None
	for _, use := range u.byLine[line] {
		switch u.budget.live(use.rule, use.set, gone) {
		case Found:
			return Found
		case Undecided:
			answer = Undecided
		}
	}
	return answer
}

func (b *Budget) live(r match.Rule, rules *match.RuleSet, gone map[int]bool) Answer {
	withoutRule := func(path string) match.Rule { return winnerWithout(rules, path, r.Line, gone) }
	q := b.ask(func(path string) bool {
		return rules.Winner(path, gone).Line == r.Line && withoutRule(path).Allows() != r.Allows()
	}, rules, rules)
	if q.spend(q.cost) && withoutRule(Witness(r)).Rank >= r.Rank {
		return None // a rule at least as strong covers it
	}
	q.tryAgainst(r, rules, !r.Allows())
	return q.answer
}

// Witness returns the most general URL of a rule, for RuleSet.Winner. Any rule that
// matches it matches all that r does.
func Witness(r match.Rule) string { return strings.ReplaceAll(r.Glob(), "*", filler) }

// Instead returns the rule that decides the line's most general URL when the line
// is gone, and false if no crawler reads the line as a rule that can match.
func (u *Uses) Instead(line int, gone map[int]bool) (match.Rule, bool) {
	uses := u.byLine[line]
	if len(uses) == 0 {
		return match.Rule{}, false
	}
	return winnerWithout(uses[0].set, Witness(uses[0].rule), line, gone), true
}

func winnerWithout(rules *match.RuleSet, path string, line int, gone map[int]bool) match.Rule {
	if !gone[line] {
		gone[line] = true
		defer delete(gone, line)
	}
	return rules.Winner(path, gone)
}

// IsIdiom reports whether a rule is one of the usual ways to say "all is open".
func IsIdiom(l syntax.Line) bool { return l.Value == "" || l.Kind == syntax.Allow && l.Value == "/" }

// Simplify removes the rules that are provably dead. It keeps those that cannot
// match at all: they are mistakes to mend, and removing them would hide what was meant.
// It also keeps the given lines, and returns the numbers of those that it removed, in order.
func (b *Budget) Simplify(f *syntax.File, keep ...int) (simple *syntax.File, removed []int) {
	keep = slices.Sorted(slices.Values(keep))
	uses, gone := b.Uses(match.NewDirectory(f)), map[int]bool{}
	groups, firstFree := f.Groups(syntax.Standard), f.FirstLinePastLimit()+1
	// Two rules can each be dead because of the other, and one removal can kill
	// another rule, so each is proved anew until none is left.
	for again := true; again; {
		again = false
		for _, g := range slices.Backward(groups) {
			for _, n := range slices.Backward(g.Rules) {
				_, kept := slices.BinarySearch(keep, n)
				if !kept && n >= firstFree && !gone[n] && len(uses.byLine[n]) > 0 && !IsIdiom(f.Line(n)) && uses.Live(n, gone) == None {
					gone[n], again = true, true
				}
			}
		}
	}
	return f.Apply(removal(f, gone)...), slices.Sorted(maps.Keys(gone))
}

// removal returns the edits that take rule lines out and keep their comments. Where
// that would join two groups in either dialect, an empty Disallow stays between them.
func removal(f *syntax.File, gone map[int]bool) []syntax.Edit {
	placeholder := map[int]bool{}
	for _, parser := range []syntax.Parser{syntax.Standard, syntax.Google} {
		for _, g := range f.Groups(parser) {
			if len(g.Rules) > 0 && !slices.ContainsFunc(g.Rules, func(n int) bool { return !gone[n] }) {
				placeholder[g.Rules[0]] = true
			}
		}
	}
	var edits []syntax.Edit
	for n := range gone {
		if placeholder[n] {
			empty := syntax.Record("Disallow", "") + " " + f.Line(n).Comment
			edits = append(edits, syntax.Replace(n, strings.TrimSpace(empty)))
		} else {
			edits = append(edits, f.Remove(n))
		}
	}
	return edits
}
