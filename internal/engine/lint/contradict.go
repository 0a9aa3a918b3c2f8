package lint

import (
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// rulesContradict offers no fix, as only the author knows which rule is meant.
func rulesContradict(p *pass) {
	for _, g := range p.groups {
		allows := map[string][]int{}
		for _, n := range g.Rules {
			if l := p.file.Line(n); l.Kind == syntax.Allow && l.Value != "" && !p.isBroken(n) {
				allows[l.Value] = append(allows[l.Value], n)
			}
		}
		if len(allows) == 0 {
			continue
		}
		for _, n := range g.Rules {
			if l := p.file.Line(n); l.Kind == syntax.Disallow && len(allows[l.Value]) > 0 {
				p.report(l, "This group also allows %s, on %s. Allow wins a tie, so this rule closes nothing. Remove the one that is not meant.", l.Value, onLines(allows[l.Value]))
			}
		}
	}
}
