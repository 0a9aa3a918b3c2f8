package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Closing is something to close: Disallow rules, with any exceptions to them.
type Closing struct {
	Rules       []compose.Rule
	Kind, Value string // the intention that the rules stand for, if they do
}

// Crawlers returns *, and then each crawler that a file names.
func Crawlers(f *syntax.File) []string {
	d := open(f, nil, nil)
	names := []string{match.Star}
	for i := range d.groups {
		names = append(names, d.namesOf(i)...)
	}
	return compose.Unique(names)
}

// Close closes things to some crawlers, or else to all: in the * group, and in each
// named group whose crawlers would still get in. InTheWay names the lines that defeat it.
func (e *Editor) Close(agents []string, closings []Closing) error {
	if len(agents) == 0 {
		return e.closeTo(Crawlers(e.doc.File), false, closings)
	}
	return e.closeTo(agents, true, closings)
}

// IgnoresStar reports whether a crawler passes over the * group, as those that check ads do.
func IgnoresStar(name string) bool {
	c := match.Resolve(name, match.Auto).Crawler
	return c != nil && c.IgnoresStar
}

// WasteCrawlers returns the crawlers of a file that waste is closed to when none is asked for. Those
// that ignore * are left out, since an ad whose page is closed to its checker may be refused.
func WasteCrawlers(f *syntax.File) []string { return slices.DeleteFunc(Crawlers(f), IgnoresStar) }

// CloseWaste closes things in the groups that WasteCrawlers follow, and so to any others that share or copy those.
func (e *Editor) CloseWaste(closings []Closing) error {
	return e.closeTo(WasteCrawlers(e.doc.File), false, closings)
}

// ReachedWithWaste returns all the crawlers that CloseWaste binds.
func (e *Editor) ReachedWithWaste() (names []string) {
	for i := range e.doc.groups {
		if group := e.doc.namesOf(i); slices.ContainsFunc(group, func(name string) bool { return !IgnoresStar(name) }) {
			names = append(names, group...)
		}
	}
	return e.WithFollowers(compose.Unique(append(names, match.Star)))
}

func (e *Editor) closeTo(agents []string, alone bool, closings []Closing) error {
	for _, name := range agents {
		agent := e.doc.directory().For(name).Agent // of a header, the product that the file names
		lacking := slices.DeleteFunc(slices.Clone(closings), func(c Closing) bool { return e.isClosed(name, c) })
		if len(lacking) == 0 {
			continue
		}
		i, err := e.groupToEdit(agent, alone)
		if err != nil {
			return err
		}
		if err := e.closeIn(i, lacking); err != nil {
			return err
		}
	}
	return nil
}

// groupToEdit returns a group that a crawler follows, which others may share unless alone is set.
func (e *Editor) groupToEdit(agent match.Agent, alone bool) (int, error) {
	if !alone {
		return e.followedGroup(agent), nil
	}
	if len(e.doc.groupsFor(agent.Token)) == 0 {
		if _, err := compose.Agent(agent.Token); err != nil {
			return 0, err
		}
	}
	return e.ownGroup(agent), nil
}

// SetPlace opens or closes a folder or a parameter in a group of each crawler, which is the crawler's
// own if alone is set. A rule that says just the opposite is taken out, not contradicted.
func (e *Editor) SetPlace(agents []string, alone, allow bool, kind, value string) error {
	rules, err := compose.Intent(allow, kind, value)
	if err != nil {
		return err
	}
	var removed []string
	for _, name := range agents {
		for _, r := range rules {
			for rule := e.removeOpposite(name, alone, r); rule != ""; rule = e.removeOpposite(name, alone, r) {
				removed = append(removed, prose.Short(rule))
			}
		}
	}
	if len(removed) > 0 {
		e.say(fmt.Sprintf("Removed %s.", prose.List(compose.Unique(removed), 2)))
	}
	if !allow {
		return e.closeTo(agents, alone, []Closing{{rules, kind, value}})
	}
	for _, name := range agents {
		if !e.IsKeptOut(name, rules) {
			continue
		}
		i, err := e.groupToEdit(e.doc.directory().For(name).Agent, alone)
		if err != nil {
			return err
		}
		if err := e.addQuietly(i, true, Closing{rules, kind, value}); err != nil {
			return err
		}
	}
	return nil
}

// IsKeptOut reports whether a rule closes to a crawler the place that some rules name, and not just parts of it.
func (e *Editor) IsKeptOut(agent string, place []compose.Rule) bool {
	m := e.doc.directory().For(agent)
	return slices.ContainsFunc(place, func(r compose.Rule) bool { return !m.Allowed(plainestURL(r)) })
}

// OtherDisallows returns the patterns of a crawler's Disallow rules that can close only parts of a place.
func (e *Editor) OtherDisallows(agent string, place []compose.Rule) (patterns []string) {
	for r := range e.doc.directory().For(agent).Rules() {
		if !r.Allows() && !slices.ContainsFunc(place, func(own compose.Rule) bool { return r.Matches(plainestURL(own)) }) {
			patterns = append(patterns, e.doc.value(r.Line))
		}
	}
	return patterns
}

// plainestURL returns a URL that a rule matches, and few others do.
func plainestURL(r compose.Rule) string { return strings.ReplaceAll(r.Pattern, "*", "") }

// removeOpposite takes out the rule that decides against r for a crawler, if it has the same pattern,
// and returns it, or "". Copies and presets stay, as do shared groups if alone is set.
func (e *Editor) removeOpposite(agent string, alone bool, r compose.Rule) string {
	m, opposite := e.doc.directory().For(agent), compose.Rule{Allow: !r.Allow, Pattern: r.Pattern}
	n := m.Decide(plainestURL(r)).Line
	i, err := e.doc.groupAt(n)
	if err != nil || withoutSlack(usualForm(e.doc.Line(n))) != opposite.String() || alone && (len(e.doc.groups[i].Agents) > 1 || !slices.Contains(e.doc.groupsFor(m.Agent.Token), i)) {
		return ""
	}
	rule, b := usualForm(e.doc.Line(n)), e.doc.writer(n)
	if b == nil && e.RemoveRule(n) == nil || b != nil && b.isIntent() && e.RemoveIntent(b.first) == nil {
		return rule
	}
	return ""
}

// withoutSlack drops the wildcards that people add to a folder's or a parameter's rule: /shop/* and /*?*sort=.
func withoutSlack(rule string) string {
	return strings.Replace(strings.TrimRight(rule, "*"), "?*", "?", 1)
}

// isClosed reports whether a crawler is kept out already, with the exceptions or without.
func (e *Editor) isClosed(agent string, c Closing) bool {
	m := e.doc.directory().For(agent)
	if m.Len() == 0 {
		return false
	}
	return !slices.ContainsFunc(c.Rules, func(r compose.Rule) bool { return !r.Allow && len(e.losses(m, r, c.Rules)) > 0 })
}

// closeIn writes the plain rules in one step, as there may be thousands, and then the intentions.
func (e *Editor) closeIn(i int, closings []Closing) error {
	var plain []compose.Rule
	for _, c := range closings {
		if !holdsEverywhere(c.Kind) {
			plain = append(plain, c.Rules...)
		}
	}
	e.addRules(i, except(compose.Unique(plain), setOf(e.doc.askedOf(i).Rules)))
	for _, c := range closings {
		if !holdsEverywhere(c.Kind) {
			continue
		}
		if err := e.addQuietly(i, false, c); err != nil {
			return err
		}
	}
	return nil
}

// addQuietly writes an intention into a group. What is in its way is said later, once the lines have their last numbers.
func (e *Editor) addQuietly(i int, allow bool, c Closing) error {
	note := e.Note
	err := e.AddIntent(e.doc.groups[i].Start(), allow, c.Kind, c.Value)
	e.Note = note
	return err
}

// InTheWay returns a sentence for each line that keeps something open to some crawlers, or else to any.
func (e *Editor) InTheWay(agents []string, closings []Closing) (notes []string) {
	if len(agents) == 0 {
		agents = Crawlers(e.doc.File)
	}
	for _, c := range closings {
		var losses []loss
		for _, agent := range agents {
			m := e.doc.directory().For(agent)
			for _, r := range c.Rules {
				if r.Allow || !m.HasAllow() {
					continue
				}
				for _, l := range e.losses(m, r, c.Rules) {
					l.agent = agent
					losses = append(losses, l)
				}
			}
		}
		if len(losses) > 0 {
			notes = append(notes, e.doc.defeatedBy(losses).Note)
		}
	}
	return compose.Unique(notes)
}
