package edit

import (
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// SetURL opens or closes one path to a crawler: in a group for it alone, or else in the group that
// it follows. Where a longer rule is in the way it changes nothing, since a longer rule of ours
// would match other URLs too.
func (e *Editor) SetURL(agent match.Agent, path string, rule compose.Rule, isAlone bool) error {
	agent = e.doc.directory().Matcher(agent).Agent // of a header, the product that the file names
	if _, err := compose.Agent(agent.Token); err != nil {
		return err
	}
	before := *e
	verdict := func() match.Verdict { return e.doc.directory().Matcher(agent).Decide(path) }
	if verdict().Allowed == rule.Allow {
		return nil
	}
	var err error
	switch n := verdict().Line; {
	case isAlone:
		err = e.turn(e.ownGroup(agent), rule, verdict)
	case n > 0 && syntax.GroupOf(e.doc.groups, n) < 0: // under a mistyped User-agent line, which this crawler forgives
		e.change(n+1, syntax.InsertAfter(n, rule.String()))
	default:
		err = e.turn(e.followedGroup(agent), rule, verdict)
	}
	if verdict().Allowed != rule.Allow {
		*e = before
	}
	return err
}

// turn writes a URL's rule in a group, unless it is enough to take out the user's rule to the contrary.
func (e *Editor) turn(i int, rule compose.Rule, verdict func() match.Verdict) error {
	opposite := compose.Rule{Allow: !rule.Allow, Pattern: rule.Pattern}
	if n := verdict().Line; slices.Contains(e.doc.groups[i].Rules, n) && e.doc.writer(n) == nil && usualForm(e.doc.Line(n)) == opposite.String() {
		e.say(fmt.Sprintf("Removed %s, which was for this URL alone.", prose.Short(opposite.String())))
		if err := e.RemoveRule(n); err != nil {
			return err
		}
	}
	if verdict().Allowed != rule.Allow {
		e.addRules(i, []compose.Rule{rule})
	}
	return nil
}

// ownGroup returns a group for the crawler alone. A new one repeats the group that it has followed so far.
func (e *Editor) ownGroup(agent match.Agent) int {
	if len(e.doc.groupsFor(agent.Token)) > 0 {
		return e.groupFor(agent.Token)
	}
	source := e.doc.directory().Matcher(agent).Group
	if source == "" || source == agent.Token {
		source = match.Star
		if agent.Crawler != nil && agent.Crawler.IgnoresStar {
			source = ""
		}
	}
	mistyped := e.doc.mistypedRules(e.doc.directory().Matcher(agent))
	e.startGroup(agent.Token, source)
	e.change(e.Line+len(mistyped), syntax.InsertAfter(e.Line-1, mistyped...))
	if agent.Token != match.Star {
		e.say(fmt.Sprintf("%s now has a group of its own.", agent.Token))
	}
	return syntax.GroupOf(e.doc.groups, e.Line)
}

// mistypedRules returns the lines that a crawler obeys only because it forgives their spelling.
// Marks copy no such line, and to mend it would change what other crawlers read.
func (d *document) mistypedRules(m *match.Matcher) (lines []string) {
	for r := range m.Rules() {
		if !d.is(r.Line, syntax.Allow, syntax.Disallow) {
			lines = append(lines, d.Text(r.Line))
		}
	}
	return compose.Unique(lines)
}
