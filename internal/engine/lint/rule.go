package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// ruleChecks find rules that have no effect, or less than was meant.
var ruleChecks = []Check{
	{Name: "duplicate-rule", Severity: Info, Summary: "The same rule twice for one crawler", file: duplicateRule},
	{Name: "rules-contradict", Severity: Warning, Summary: "One group allows and disallows the same pattern", file: rulesContradict},
	{Name: "allow-loses", Severity: Warning, Summary: "An Allow that a longer Disallow outranks", file: allowLoses},
	{Name: "dead-rule", Severity: Info, Summary: "A rule whose removal changes no verdict", file: deadRule},
}

func duplicateRule(p *pass) {
	// Groups for the very same crawlers are one group to them.
	type key struct {
		agents int
		rule   compose.Rule
	}
	first, audiences := map[key]int{}, map[string]int{}
	for i, g := range p.groups {
		var names []string
		for _, n := range g.Agents {
			names = append(names, strings.ToLower(p.file.Line(n).Value))
		}
		slices.Sort(names)
		audience := strings.Join(names, "\n")
		if _, known := audiences[audience]; !known {
			audiences[audience] = i
		}
		repeats := 0
		doubtful := g.Start() // the last line that is, or may be meant as, a User-agent line
		for n := g.Start(); n < g.End; n++ {
			kind, value := p.file.Read(n, syntax.Standard)
			if kind == syntax.Unknown {
				doubtful = n
			}
			if !kind.IsRule() || p.isBroken(n) {
				continue
			}
			k := key{audiences[audience], compose.Rule{Allow: kind == syntax.Allow, Pattern: value}}
			if first[k] == 0 || value == "" {
				first[k] = n
				continue
			}
			finding := p.report(p.file.Line(n), "This repeats line %d, and can go.", first[k])
			if repeats++; repeats == len(g.Rules) {
				p.offerGroupRemoval(finding, g)
			} else {
				finding.offer(keeps, "Remove the repeat", p.removal(n)...).certainIf(first[k] > doubtful)
			}
		}
	}
}

// offerGroupRemoval takes out a group that only repeats what others say. An empty Disallow in its place would seem to open the site.
func (p *pass) offerGroupRemoval(finding *Finding, g syntax.Group) {
	var edits []syntax.Edit
	for n := g.Start(); n < g.End; n++ {
		switch l := p.file.Line(n); {
		case l.Kind == syntax.Agent || l.Kind.IsRule():
			edits = append(edits, p.file.Remove(n))
		case l.Kind == syntax.Unknown || l.Kind != syntax.Empty && syntax.LookupDirective(l.Key).InGroup:
			finding.withhold("leave the group's other lines without a rule, so move them to the first group")
			return
		}
	}
	finding.offer(keeps, "Remove the repeated group", edits...).certainIf(p.check.Name == "duplicate-rule")
}

func allowLoses(p *pass) {
	if p.file.Find(1, syntax.Standard, syntax.Allow) > p.file.Len() {
		return
	}
	seen := map[*match.RuleSet]bool{}
	for _, g := range p.groups {
		m, ok := p.matcherInBudget(p.nameOn(g.Start()))
		if !ok || seen[m.RuleSet] || p.budget.Spent() {
			continue
		}
		seen[m.RuleSet] = true
		for r := range m.Rules() {
			if r.Allows() && !p.budget.Spent() && !p.lines[r.Line] && !p.shows("duplicate-rule", r.Line) && !p.isBroken(r.Line) && strings.Trim(r.Pattern, "/*") != "" {
				p.checkAllow(m, r)
			}
		}
	}
}

// checkAllow leaves alone a Disallow that narrows the Allow, or cuts across it, on purpose.
func (p *pass) checkAllow(m *match.Matcher, allow match.Rule) {
	value := p.file.Line(allow.Line).Value
	p.budget.Spend(m.Cost())
	if rival := m.Winner(prove.Witness(allow), nil); !rival.Allows() {
		p.checkOutranked(m, allow, rival)
	} else if ending, ok := fileType(value); ok {
		p.checkFileType(m, allow, ending)
	}
}

// checkOutranked reports an Allow that loses on all of its URLs.
func (p *pass) checkOutranked(m *match.Matcher, allow, rival match.Rule) {
	url, found := p.lossTo(m.RuleSet, allow, rival)
	if !found {
		return
	}
	p.budget.Spend(scanSteps * m.Len())
	var others []match.Rule
	for r := range m.Compatible(allow.Head()) {
		if !r.Allows() && r.Rank > allow.Rank && r.Matches(url) {
			others = append(others, r)
		}
	}
	l := p.file.Line(allow.Line)
	if allow.Anchored && !strings.Contains(l.Value, "*") {
		p.reportLoss(allow, rival, others, url, "An exact URL cannot be made longer, so shorten or narrow that rule.")
		return
	}
	if p.file.Line(rival.Line).Value == l.Value+"*" && !allow.Anchored && !strings.Contains(l.Value, "*") {
		// Allow: /forum/ beside Disallow: /forum/* is meant for the folder's own page.
		if page := allow.Pattern; m.Winner(page, nil) == rival {
			exact := l.WithValue(l.Value + "$")
			p.reportLoss(allow, rival, others, page, "To open that page alone, write "+recordsOf([]string{exact})).rewrite(exact).which(opens)
			return
		}
	}
	finding := p.offerRemedies(allow, rival, others, url, lengthened(l.Value, rival.Length()-allow.Length()))
	for other := range m.Compatible(allow.Head()) {
		// A Disallow that closes only a part of the Allow is meant to win.
		if other.Allows() || other.Rank < allow.Rank || other.Rank > rival.Rank || other.Matches(prove.Witness(allow)) {
			continue
		}
		if _, answer := p.budget.Meet(allow, other, other.Matches, m.RuleSet); answer != prove.None {
			finding.withhold(fmt.Sprintf("also outrank line %d", other.Line))
			return
		}
	}
}

// lengthened adds stars beside a star or at an open end, where they change a pattern's rank and not what it matches.
func lengthened(pattern string, by int) string {
	at := len(pattern)
	if strings.HasSuffix(pattern, "$") {
		at = strings.LastIndexByte(pattern, '*')
	}
	return pattern[:at] + strings.Repeat("*", by) + pattern[at:]
}

// fileType returns what follows the dot in a pattern such as /*.css$.
func fileType(pattern string) (string, bool) {
	return strings.CutPrefix(strings.TrimPrefix(pattern, "/"), "*.")
}

// assetFolders are words in the names of folders that styles and scripts are served from.
var assetFolders = []string{"assets", "components", "content", "css", "extensions", "includes", "js", "libraries", "modules", "plugins", "skin", "static", "templates", "themes"}

func isFolder(r match.Rule) bool { return !r.Anchored && !strings.ContainsAny(r.Pattern, "*?.") }

func holdsAssets(folder match.Rule, ending string) bool {
	names := words(folder.Pattern)
	return hasAnyPrefix(ending, "css", "js") && len(names) > 0 && slices.Contains(assetFolders, names[len(names)-1])
}

func outrankingFolders(m *match.Matcher, allow match.Rule) []match.Rule {
	return slices.DeleteFunc(slices.Collect(m.Compatible("/")), func(r match.Rule) bool {
		return r.Allows() || r.Rank < allow.Rank || !isFolder(r)
	})
}

// fewFolders is the most closed folders among which an Allow for a type of file was meant for one.
const fewFolders = 2

// checkFileType finds an Allow that opens a type of file everywhere but in closed folders, where it was needed.
func (p *pass) checkFileType(m *match.Matcher, allow match.Rule, ending string) {
	p.budget.Spend(scanSteps * m.Len())
	folders := outrankingFolders(m, allow)
	needed := slices.DeleteFunc(slices.Clone(folders), func(r match.Rule) bool { return !holdsAssets(r, ending) })
	severity := Warning
	// If it opens nothing at all, it was meant for the one closed folder. Among many, it is a habit.
	if len(needed) == 0 && len(folders) > 0 && p.uses().Live(allow.Line, p.repeats()) == prove.None {
		if needed = folders[:1]; len(folders) > fewFolders {
			severity = Info
		}
	}
	var first match.Rule
	var example string
	var remedies []string
	for _, folder := range needed {
		url, found := p.lossTo(m.RuleSet, allow, folder)
		if !found {
			continue
		}
		if example == "" {
			first, example = folder, url
		}
		remedies = append(remedies, strings.TrimRight(p.file.Line(folder.Line).Value, "*")+"*."+ending)
	}
	if len(remedies) > 0 {
		others := slices.DeleteFunc(folders, func(r match.Rule) bool {
			anyFile := match.Rule{Pattern: r.Pattern + "*." + strings.TrimRight(ending, "*$"), Anchored: true}
			return m.Winner(prove.Witness(anyFile), nil).Allows()
		})
		p.offerRemedies(allow, first, others, example, compose.Unique(remedies)...).as(severity)
	}
}

// lossTo searches for a URL of the Allow that the rival decides.
func (p *pass) lossTo(rules *match.RuleSet, allow, rival match.Rule) (string, bool) {
	url, answer := p.budget.Meet(allow, rival, func(path string) bool { return rules.Winner(path, nil) == rival }, rules)
	return url, answer == prove.Found
}

// alsoOutranking names the rules beside the rival to which an Allow loses, or is "".
func (p *pass) alsoOutranking(rival match.Rule, others []match.Rule) phrase {
	slices.SortFunc(others, func(a, b match.Rule) int { return a.Line - b.Line })
	var named []string
	for _, r := range others {
		if r.Line != rival.Line {
			named = append(named, fmt.Sprintf("%s (line %d)", prose.Short(p.file.Line(r.Line).Value), r.Line))
		}
	}
	if len(named) == 0 {
		return ""
	}
	return phrase(" It also loses to " + prose.List(slices.Compact(named), mostNamed) + ".")
}

func (p *pass) reportLoss(allow, rival match.Rule, others []match.Rule, url, advice string) *Finding {
	return p.report(p.file.Line(allow.Line), "The longer %s on line %d outranks this rule, so %s stays closed.%s %s",
		p.file.Line(rival.Line).Record(), rival.Line, url, p.alsoOutranking(rival, others), phrase(advice)).example(url)
}

func (p *pass) offerRemedies(allow, rival match.Rule, others []match.Rule, url string, patterns ...string) *Finding {
	l := p.file.Line(allow.Line)
	lines := withValues(l, append([]string{l.Value}, patterns...)...)
	added := recordsOf(lines[1:])
	return p.reportLoss(allow, rival, others, url, "To open it, add "+added).offer(opens, "Add "+added, syntax.Replace(l.Number, lines...))
}

func deadRule(p *pass) {
	for _, g := range p.groups {
		for _, n := range g.Rules {
			if p.shows("duplicate-rule", n) || p.shows("allow-loses", n) || p.shows("rules-contradict", n) || p.isBroken(n) || p.uses().Live(n, p.repeats()) != prove.None {
				continue
			}
			l := p.file.Line(n)
			instead, matches := p.uses().Instead(n, p.repeats())
			if !matches || prove.IsIdiom(l) || p.isBroken(instead.Line) {
				continue
			}
			var finding *Finding
			switch {
			case instead.Line == 0:
				finding = p.report(l, "Removing this rule changes no verdict, as no other rule closes what it matches.")
			case instead.Allows() == (l.Kind == syntax.Allow):
				finding = p.report(l, "Removing this rule changes no verdict, as line %d (%s) covers it.", instead.Line, p.file.Line(instead.Line).Record())
			default:
				finding = p.report(l, "Removing this rule changes no verdict, as line %d (%s) always outranks it.", instead.Line, p.file.Line(instead.Line).Record())
			}
			if len(g.Rules) == 1 && !slices.ContainsFunc(g.Agents, func(agent int) bool { return !p.isRepeatedAgent(agent, g) }) {
				p.offerGroupRemoval(finding, g)
			} else {
				finding.offer(keeps, "Remove the rule", p.removal(n)...)
			}
		}
	}
}

// isRepeatedAgent reports whether another group than g has the same User-agent line as line n.
func (p *pass) isRepeatedAgent(n int, g syntax.Group) bool {
	value := p.file.Line(n).Value
	isSame := func(other int) bool {
		return p.nameOn(other) == p.nameOn(n) && syntax.EqualFold(p.file.Line(other).Value, value)
	}
	return slices.ContainsFunc(p.groupsNaming(p.nameOn(n)), func(i int) bool {
		return p.groups[i].End != g.End && slices.ContainsFunc(p.groups[i].Agents, isSame)
	})
}
