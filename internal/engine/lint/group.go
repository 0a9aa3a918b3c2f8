package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// groupChecks find groups that crawlers put together otherwise than the author did.
var groupChecks = []Check{
	{Name: "joined-groups", Severity: Warning, Summary: "A group without a rule, which runs into the next", file: joinedGroups},
	{Name: "split-group", Severity: Info, Summary: "One crawler in several groups", file: splitGroup},
	{Name: "group-drops-shared-rules", Severity: Warning, Summary: "A named group that leaves open what * closes", file: dropsSharedRules},
}

// fewRules is the most rules that seem written for one crawler.
const fewRules = 10

func joinedGroups(p *pass) {
	for _, g := range p.groups {
		rules := compose.RulesOn(p.file, g.Rules)
		closing := slices.IndexFunc(rules, func(r compose.Rule) bool { return !r.Allow })
		if closing < 0 {
			continue
		}
		closesSite := slices.ContainsFunc(rules, compose.Rule.ClosesSite)
		lastStar := -1
		for i, n := range g.Agents {
			if p.nameOn(n) == match.Star {
				lastStar = i
			}
		}
		shared := rules[closing].String()
		if len(rules) > 1 {
			shared += " and " + prose.Count(len(rules)-1, "more rule")
		}
		for i := 1; i < len(g.Agents); i++ {
			above, below := g.Agents[i-1], g.Agents[i]
			end, joined := p.seam(g, i)
			if !joined {
				continue
			}
			ending, inherits := "an empty Disallow:", 0
			if p.needsSharedRules(g.Agents[:i]) {
				ending, inherits = "the rules of the * group.", above
			}
			finding := p.report(p.file.Line(below), "No Allow or Disallow stands between this line and %s on line %d, so they are one group and both get %s. If they are meant apart, end the first with %s",
				p.file.Line(above).Record(), above, shared, ending).
				offer(respells, "End the group above with "+strings.TrimSuffix(ending, "."), syntax.InsertAfter(end, "Disallow:"))
			finding.Fix.Inherits = inherits
			// Rules under *, or a long list that * or a bare name shares, are most likely meant for them all.
			forAll := lastStar >= i || len(rules) > fewRules && (lastStar >= 0 || end == above)
			if forAll && !closesSite {
				finding.as(Info)
			}
		}
	}
}

// needsSharedRules reports whether an empty Disallow alone, under these User-agent lines,
// would open to a named crawler what * closes.
func (p *pass) needsSharedRules(agents []int) bool {
	var shared []int
	for _, i := range p.groupsNaming(match.Star) {
		if !slices.Contains(p.groups[i].Agents, agents[0]) {
			shared = append(shared, p.groups[i].Rules...)
		}
	}
	rules := compose.RulesOn(p.file, shared)
	needsThem := func(n int) bool { return !isExempt(p.nameOn(n)) && len(p.groupsNaming(p.nameOn(n))) == 1 }
	return prove.IsOpenByDefault(p.shared.RuleSet) && slices.ContainsFunc(agents, needsThem) && slices.ContainsFunc(rules, func(r compose.Rule) bool { return !r.Allow })
}

// seam reports whether a group's ith User-agent line seems to start a group of its own.
// end is the last line that seems to belong to the one above.
func (p *pass) seam(g syntax.Group, i int) (end int, joined bool) {
	above, below := g.Agents[i-1], g.Agents[i]
	end, parted := p.gapBetween(above, below)
	return end, parted && (end != above || !p.isSpacedList(g)) && !strings.EqualFold(p.nameOn(above), p.nameOn(below))
}

// gapBetween reports whether two User-agent lines look like the heads of two groups.
// end is the last line that seems to belong to the first.
func (p *pass) gapBetween(above, below int) (end int, parted bool) {
	end = above
	for n := above + 1; n < below; n++ {
		switch l := p.file.Line(n); {
		case l.GoogleKind.IsRule() || p.isBroken(n):
			return end, false // a mistyped rule is the cause, and has its own finding
		case l.Kind > syntax.Unknown:
			end, parted = n, true
		case l.IsBlank():
			parted = true
		}
	}
	return end, parted
}

// isSpacedList reports whether the blank lines among a group's agents are mere
// layout: they also stand before its rules, or break up a long list of names.
func (p *pass) isSpacedList(g syntax.Group) bool {
	const longList = 4
	if len(g.Agents) >= longList {
		return syntax.Token(p.file.Line(g.Start()).Value) != match.Star
	}
	next := g.Agents[len(g.Agents)-1] + 1
	return next <= p.file.Len() && p.file.Line(next).IsBlank()
}

func splitGroup(p *pass) {
	type part struct {
		line, group int
		rules       map[compose.Rule]bool
	}
	first := map[string]*part{}
	for i, g := range p.groups {
		var rules map[compose.Rule]bool
		for _, n := range g.Agents {
			name := p.nameOn(n)
			earlier := first[strings.ToLower(name)]
			if len(p.groupsNaming(name)) < 2 || earlier != nil && earlier.group == i || isMalformed(p.file.Line(n).Value) {
				continue
			}
			if rules == nil {
				rules = p.rulesOf(g)
			}
			if earlier == nil {
				first[strings.ToLower(name)] = &part{n, i, rules}
				continue
			}
			earlier.group = i
			if patterns := disputed(earlier.rules, rules); len(patterns) > 0 {
				if _, ok := p.matcherInBudget(name); !ok {
					continue
				}
				pattern := patterns[0]
				p.report(p.file.Line(n), "%s also has a group on line %d, and one opens %s where the other closes the same. Crawlers merge them, and %s is then %s. Keep one group.",
					name, earlier.line, prose.List(patterns, mostNamed), pattern, p.dir.For(name).Decide(strings.TrimRight(pattern, "$")).String()).as(Warning)
			} else {
				p.report(p.file.Line(n), "%s also has a group on line %d. Most crawlers merge the two, but some read only the first, so put the rules together.", name, earlier.line)
			}
		}
	}
}

// rulesOf returns a group's rules as a set. A lone empty Disallow counts as the "Allow: /" that it is meant for.
func (p *pass) rulesOf(g syntax.Group) map[compose.Rule]bool {
	rules := compose.RulesOn(p.file, g.Rules)
	set := map[compose.Rule]bool{}
	for _, r := range rules {
		set[r] = true
	}
	if len(rules) == 0 && len(g.Rules) > 0 {
		set[compose.Rule{Allow: true, Pattern: "/"}] = true
	}
	return set
}

// disputed returns the patterns that one part allows and the other disallows, unless each does both.
func disputed(a, b map[compose.Rule]bool) (patterns []string) {
	if len(b) < len(a) {
		a, b = b, a
	}
	for r := range a {
		opposite := compose.Rule{Allow: !r.Allow, Pattern: r.Pattern}
		if b[opposite] && !(a[opposite] && b[r]) {
			patterns = append(patterns, r.Pattern)
		}
	}
	slices.Sort(patterns)
	return patterns
}
