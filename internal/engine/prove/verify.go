package prove

import "github.com/robotsmith/robotsmith/internal/engine/match"

// Claim says that every URL which Pattern matches, but for those that an Except
// pattern matches, gets one verdict. /robots.txt itself never counts against it.
type Claim struct {
	Pattern string
	Except  []string
	Allowed bool
}

// Refute searches for a URL on which the rules break the claim.
func (b *Budget) Refute(rules *match.RuleSet, c Claim) (string, Answer) {
	except := match.Patterns(rules.Dialect, c.Except...)
	q := b.ask(func(path string) bool {
		return path != robotsPath && rules.Winner(path, nil).Allows() != c.Allowed && except.Winner(path, nil).Line == 0
	}, rules, except)
	for r := range match.Patterns(rules.Dialect, c.Pattern).Rules() {
		q.tryAgainst(r, rules, !c.Allowed)
	}
	return q.url, q.answer
}

// Access sums up how much of a site a crawler may fetch.
type Access string

// The kinds of access.
const (
	Open         Access = "open"
	PartlyClosed Access = "partly closed"
	Closed       Access = "closed"
	NotKnown     Access = "undecided"
)

// Access proves whether the rules allow every URL, none or some.
func (b *Budget) Access(rules *match.RuleSet) Access {
	_, blocked := b.Refute(rules, Claim{Pattern: "/", Allowed: true})
	if blocked == None {
		return Open
	}
	switch allowed := b.Closure(rules).AnyOpen(); {
	case allowed == None:
		return Closed
	case allowed == Found && blocked == Found:
		return PartlyClosed
	}
	return NotKnown
}

// Meet searches the URLs that both rules match for one of which holds is true. For
// the search to be complete, holds may only ask which rules of the sets win there.
func (b *Budget) Meet(x, y match.Rule, holds func(path string) bool, sets ...*match.RuleSet) (string, Answer) {
	q := b.ask(holds, sets...)
	q.try(x.Glob(), y.Glob())
	return q.url, q.answer
}

// Decides searches for a URL that r decides in its own rule set, on which the
// other set reaches the opposite verdict by a rule that counts accepts.
func (b *Budget) Decides(r match.Rule, own, other *match.RuleSet, counts func(rival match.Rule) bool) (string, Answer) {
	q := b.ask(func(path string) bool {
		if own.Winner(path, nil) != r {
			return false
		}
		rival := other.Winner(path, nil)
		return rival.Allows() != r.Allows() && counts(rival)
	}, own, other)
	q.tryAgainst(r, other, !r.Allows())
	return q.url, q.answer
}
