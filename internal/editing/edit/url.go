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
	groupOf := e.followedGroup
	if isAlone {
		groupOf = e.ownGroup
	}
	i, opposite := groupOf(agent), compose.Rule{Allow: !rule.Allow, Pattern: rule.Pattern}
	if n := verdict().Line; slices.Contains(e.doc.groups[i].Rules, n) && e.doc.writer(n) == nil && usualForm(e.doc.Line(n)) == opposite.String() {
		e.say(fmt.Sprintf("Removed %s, which was for this URL alone.", prose.Short(opposite.String())))
		if err := e.RemoveRule(n); err != nil {
			return err
		}
	}
	if verdict().Allowed != rule.Allow {
		e.addRules(i, []compose.Rule{rule})
	}
	if verdict().Allowed != rule.Allow {
		*e = before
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
	e.addRules(syntax.GroupOf(e.doc.groups, e.Line), mistyped)
	if agent.Token != match.Star {
		e.say(fmt.Sprintf("%s now has a group of its own.", agent.Token))
	}
	return syntax.GroupOf(e.doc.groups, e.Line)
}

// mistypedRules returns the rules that a crawler obeys only because it forgives their spelling.
// No copy is made of such a line.
func (d *document) mistypedRules(m *match.Matcher) (rules []compose.Rule) {
	for r := range m.Rules() {
		if kind, value := d.Read(r.Line, syntax.Google); !d.is(r.Line, syntax.Allow, syntax.Disallow) {
			rules = append(rules, compose.Rule{Allow: kind == syntax.Allow, Pattern: value})
		}
	}
	return compose.Unique(rules)
}
