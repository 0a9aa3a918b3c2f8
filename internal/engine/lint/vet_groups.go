package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// groupObjection foresees what an edit does to who follows which rules.
func (p *pass) groupObjection(f *Finding, e syntax.Edit, lines []syntax.Line) string {
	at := e.Line + e.Remove - 1
	var g syntax.Group
	if i := syntax.GroupOf(p.groups, at); i >= 0 {
		g = p.groups[i]
	}
	agent := slices.IndexFunc(lines, func(l syntax.Line) bool { return l.Kind == syntax.Agent })
	rule := slices.IndexFunc(lines, func(l syntax.Line) bool { return l.Kind.IsRule() })
	above, _ := slices.BinarySearch(g.Agents, e.Line)
	amongAgents := above > 0 && above < len(g.Agents) && g.Agents[len(g.Agents)-1] > at
	switch {
	case rule >= 0 && len(g.Agents) == 0 && (agent < 0 || agent > rule) && len(p.resultOf("rule-outside-group").lines) == 0:
		return "write a rule above the first User-agent line"
	case agent >= 0:
		return p.agentsObjection(e, lines[agent:], g)
	case amongAgents && rule >= 0:
		return p.partingObjection(g, above, lines)
	case amongAgents && f.Severity == Error && len(g.Rules) > 0:
		return leavesJoined
	case slices.ContainsFunc(lines, isClosing) && p.hidesSeam(g):
		return "also give the rules to another crawler, as no rule parts the User-agent lines of this group"
	case len(g.Agents) > 0 && !slices.ContainsFunc(f.Fix.Edits, func(e syntax.Edit) bool { return e.Line == g.Start() }):
		return p.splitObjection(f, g, lines)
	}
	return ""
}

// splitObjection judges a change of a group's rules against the other groups of its crawlers.
func (p *pass) splitObjection(f *Finding, g syntax.Group, lines []syntax.Line) string {
	if !slices.ContainsFunc(g.Agents, func(n int) bool { return len(p.groupsNaming(p.nameOn(n))) > 1 }) {
		return ""
	}
	own := p.stances(syntax.GroupOf(p.groups, g.Start()))
	stances := stancesOf(lines)
	gone := map[int]bool{}
	for _, e := range f.Fix.Edits {
		gone[e.Line] = e.Remove > 0
		if e.Remove == 0 {
			continue
		}
		// A rule's opposite stands alone once the rule has gone.
		for _, r := range compose.RulesOn(p.file, []int{e.Line}) {
			if r.Allow = !r.Allow; own[r] {
				stances[r] = true
			}
		}
	}
	staysRuled := slices.ContainsFunc(g.Rules, func(n int) bool { return !gone[n] && p.file.Line(n).Value != "" })
	if !staysRuled && len(stances) == 0 && len(g.Rules) > 0 {
		stances = asStances(nil, len(g.Rules))
	}
	return p.conflictObjection(g, g.Agents, stances)
}

func isClosing(l syntax.Line) bool { return l.Kind == syntax.Disallow && l.Value != "" }

// hidesSeam reports whether joined-groups spares a group only because it closes nothing.
func (p *pass) hidesSeam(g syntax.Group) bool {
	if len(g.Agents) < 2 || slices.ContainsFunc(g.Rules, func(n int) bool { return isClosing(p.file.Line(n)) }) {
		return false
	}
	for i := 1; i < len(g.Agents); i++ {
		if _, joined := p.seam(g, i); joined {
			return true
		}
	}
	return false
}

// agentsObjection judges new User-agent lines, with the rules that follow them.
func (p *pass) agentsObjection(e syntax.Edit, lines []syntax.Line, g syntax.Group) string {
	var addressed string
	if e.Remove > 0 && slices.Contains(g.Agents, e.Line) {
		addressed = p.nameOn(e.Line)
		if reason := p.renamingObjection(g, e.Line, lines); reason != "" {
			return reason
		}
	} else if next := p.file.Find(e.Line, syntax.Standard, syntax.Agent, syntax.Allow, syntax.Disallow); next <= p.file.Len() && p.file.Line(next).Kind == syntax.Agent && !lines[len(lines)-1].Kind.IsRule() && next > e.Line+1 {
		return leavesJoined
	}
	body := slices.Clone(lines)
	first := p.file.Find(e.Line+e.Remove, syntax.Standard, syntax.Allow, syntax.Disallow)
	for n, end := first, p.file.Find(first, syntax.Standard, syntax.Agent); n < end; n++ {
		body = append(body, p.file.Line(n))
	}
	if addressed == "" && len(g.Rules) > 0 && g.Rules[0] < e.Line && p.isFollower(p.nameOn(g.Start())) && first < g.End {
		return dropsShared // the group above loses the rules below
	}
	for _, l := range lines {
		if l.Kind != syntax.Agent {
			continue
		}
		if p.conflicts(l.Value, g, stancesOf(body)) {
			return contradicts
		}
		if syntax.EqualFold(l.Value, addressed) {
			continue
		}
		if reason := p.namingObjection(l.Value, body); reason != "" && (reason != dropsShared || !p.alarms()[alarm{"group-drops-shared-rules", e.Line}]) {
			return reason
		}
	}
	return ""
}

// renamingObjection judges what becomes of the name that User-agent line n gives now.
func (p *pass) renamingObjection(g syntax.Group, n int, lines []syntax.Line) string {
	name := p.nameOn(n)
	if !slices.ContainsFunc(lines, func(l syntax.Line) bool { return !syntax.EqualFold(l.Value, name) }) {
		return ""
	}
	for i := 1; i < len(g.Agents); i++ {
		above, below := g.Agents[i-1], g.Agents[i]
		if above != n && below != n || !strings.EqualFold(p.nameOn(above), p.nameOn(below)) {
			continue
		}
		if _, parted := p.gapBetween(above, below); parted {
			return leavesJoined
		}
	}
	if rest := p.rulesElsewhere(name, g); len(rest) > 0 && name != match.Star && !isExempt(name) && p.dropsAny(p.shared, matcherFor(rest)) {
		return dropsShared
	}
	return ""
}

// partingObjection judges rules that end a group after its first few User-agent lines.
func (p *pass) partingObjection(g syntax.Group, above int, lines []syntax.Line) string {
	var rest []syntax.Line
	for _, n := range g.Rules {
		rest = append(rest, p.file.Line(n))
	}
	if reason := p.conflictObjection(g, g.Agents[:above], stancesOf(lines)); reason != "" {
		return reason
	}
	shared := p.shared
	for _, n := range g.Agents[:above] {
		name := p.nameOn(n)
		rules := slices.Concat(lines, p.rulesElsewhere(name, g))
		if reason := p.namingObjection(name, rules); reason != "" {
			return reason
		}
		isName := func(below int) bool { return strings.EqualFold(p.nameOn(below), name) }
		if slices.ContainsFunc(g.Agents[above:], isName) && opposes(stancesOf(lines), stancesOf(rest)) {
			return contradicts
		}
		if name == match.Star {
			shared = matcherFor(rules)
		}
	}
	if slices.ContainsFunc(g.Agents, func(n int) bool { return p.alarms()[alarm{"group-drops-shared-rules", n}] }) {
		return ""
	}
	for _, n := range g.Agents[above:] {
		name := p.nameOn(n)
		if name != match.Star && !isExempt(name) && p.dropsAny(shared, matcherFor(slices.Concat(rest, p.rulesElsewhere(name, g)))) {
			return dropsShared
		}
	}
	return ""
}

func (p *pass) conflictObjection(g syntax.Group, agents []int, stances map[compose.Rule]bool) string {
	if slices.ContainsFunc(agents, func(n int) bool { return p.conflicts(p.nameOn(n), g, stances) }) {
		return contradicts
	}
	return ""
}

// conflicts foresees the warning of split-group.
func (p *pass) conflicts(name string, g syntax.Group, stances map[compose.Rule]bool) bool {
	return slices.ContainsFunc(p.groupsNaming(name), func(i int) bool {
		return p.groups[i].End != g.End && opposes(stances, p.stances(i))
	})
}

func opposes(rules, others map[compose.Rule]bool) bool {
	for r := range rules {
		if r.Allow = !r.Allow; others[r] {
			return true
		}
	}
	return false
}

// rulesElsewhere returns the rules that a crawler has in other groups than g.
func (p *pass) rulesElsewhere(name string, g syntax.Group) (lines []syntax.Line) {
	for _, i := range p.groupsNaming(name) {
		for _, n := range p.groups[i].Rules {
			if p.groups[i].End != g.End {
				lines = append(lines, p.file.Line(n))
			}
		}
	}
	return lines
}

// matcherFor compiles the rules among some lines as one group.
func matcherFor(lines []syntax.Line) *match.Matcher {
	var text strings.Builder
	text.WriteString("User-agent: *\n")
	for _, l := range lines {
		if l.Kind.IsRule() {
			text.WriteString(l.Text + "\n")
		}
	}
	return match.New(syntax.Parse(text.String()), match.Resolve(match.Star, match.RFC9309))
}

// namingObjection judges giving a crawler some rules.
func (p *pass) namingObjection(name string, rules []syntax.Line) string {
	m := matcherFor(rules)
	reason := ""
	if slices.ContainsFunc(p.vital, func(search *match.Matcher) bool { return wouldFollow(search, name) }) {
		reason = p.exposureObjection(m)
	}
	switch {
	case reason != "":
		return reason
	case p.losesAnAllow(m, rules):
		return defeatsAllow
	case name == match.Star:
		for _, g := range p.groups {
			other := p.nameOn(g.Start())
			if _, ok := p.afford(other); !ok {
				return tooManyReaders
			}
			if other != "" && other != match.Star && !isExempt(other) && !p.alarms()[alarm{"group-drops-shared-rules", g.Start()}] && p.dropsAny(m, p.standard(other)) {
				return dropsShared
			}
		}
	case !isExempt(name) && p.dropsAny(p.shared, m):
		return dropsShared
	}
	return ""
}

// losesAnAllow reports whether the rules hold an outranked Allow that has no finding yet.
func (p *pass) losesAnAllow(m *match.Matcher, lines []syntax.Line) bool {
	return slices.ContainsFunc(lines, func(l syntax.Line) bool {
		if l.Kind != syntax.Allow || p.isOutranked(l.Number) {
			return false
		}
		return slices.ContainsFunc(compiled(m.Dialect, 1, l), func(allow match.Rule) bool { return p.wouldLose(draft{Matcher: m}, allow) })
	})
}

// wouldFollow reports whether a search crawler may take its rules from a group with this name.
func wouldFollow(search *match.Matcher, name string) bool {
	if name == match.Star {
		return search.Group == "" || search.Group == match.Star
	}
	c := crawler.Lookup(name)
	return c != nil && (c == search.Agent.Crawler || slices.Contains(search.Agent.Crawler.Fallbacks, c.Token))
}

// exposureObjection says what a search crawler would lose by following other rules.
func (p *pass) exposureObjection(then *match.Matcher) string {
	loses := func(path string) bool { return !then.Allowed(path) }
	switch {
	case !then.Allowed("/"):
		return closesHome
	case slices.ContainsFunc(p.sitemaps, loses):
		return closesSitemap
	}
	for _, probe := range assetProbes() {
		if blocksAsset(draft{Matcher: then}, then.Winner(probe, nil), probe) {
			return closesAssets
		}
	}
	return ""
}

func (p *pass) dropsAny(shared, named *match.Matcher) bool {
	if !prove.IsOpenByDefault(shared.RuleSet) {
		return false
	}
	_, rules := p.dropped(shared, named)
	return len(rules) > 0 || p.budget.Spent()
}

func (p *pass) isFollower(name string) bool {
	if p.budget.Access(p.shared.RuleSet) == prove.Open {
		return false
	}
	rules := p.standard(name).RuleSet
	return slices.ContainsFunc(p.sharing().followers, func(m *match.Matcher) bool { return m.RuleSet == rules })
}
