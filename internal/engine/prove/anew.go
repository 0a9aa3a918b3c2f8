package prove

import "github.com/robotsmith/robotsmith/internal/engine/match"

// RefuteAnew searches for a URL on which the rules break a claim that the earlier rules kept there.
// A URL that it gives is always such a one. It tries two patterns at a time, so it may miss a URL
// that only three patterns with wildcards describe together, and to give "" proves nothing.
func (b *Budget) RefuteAnew(earlier, rules *match.RuleSet, c Claim) string {
	covered, except := match.Patterns(rules.Dialect, c.Pattern), match.Patterns(rules.Dialect, c.Except...)
	q := b.ask(func(path string) bool {
		return path != robotsPath && rules.Winner(path, nil).Allows() != c.Allowed && earlier.Winner(path, nil).Allows() == c.Allowed &&
			covered.Winner(path, nil).Line != 0 && except.Winner(path, nil).Line == 0
	}, earlier, rules, covered, except)
	for r := range covered.Rules() {
		q.tryAgainst(r, rules, !c.Allowed)
		q.tryAgainst(r, earlier, c.Allowed)
		for breaker := range rules.Compatible(r.Head()) {
			if q.spend(1) && breaker.Allows() != c.Allowed {
				q.tryAgainst(breaker, earlier, c.Allowed)
			}
		}
	}
	return q.url
}
