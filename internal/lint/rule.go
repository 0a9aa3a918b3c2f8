package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/prose"
	"github.com/robotsmith/robotsmith/internal/prove"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// ruleChecks find rules that have no effect, or less than was meant. Each builds on the one before.
var ruleChecks = []Check{
	{Name: "duplicate-rule", Severity: Info, Summary: "The same rule twice for one crawler", file: duplicateRule},
	{Name: "allow-loses", Severity: Warning, Summary: "An Allow that a longer Disallow outranks", file: allowLoses},
	{Name: "dead-rule", Severity: Info, Summary: "A rule whose removal changes no verdict", file: deadRule},
}

// removal returns the edit that takes a rule out, and leaves its group a rule to end with.
func (p *pass) removal(n int) []syntax.Edit {
	g := syntax.GroupOf(p.groups, n)
	return []syntax.Edit{prove.Remove(p.file, n, g >= 0 && len(p.groups[g].Rules) == 1)}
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
		doubtful := g.Start() // the last line that is, or may be meant as, a User-agent line
		for n := g.Start(); n < g.End; n++ {
			kind, value := p.file.Read(n, false)
			if kind == syntax.Unknown {
				doubtful = n
			}
			if !kind.IsRule() {
				continue
			}
			k := key{audiences[audience], compose.Rule{Allow: kind == syntax.Allow, Pattern: value}}
			if first[k] == 0 || value == "" {
				first[k] = n
				continue
			}
			p.repeats[n] = true
			// In a file past Google's limit, any removal changes which lines Google reads.
			certain := first[k] > doubtful && len(p.file.String()) <= syntax.GoogleMaxSize
			p.report(p.file.Line(n), "This repeats line %d, and can go.", first[k]).offer("Remove the repeat", p.removal(n)...).certainIf(certain)
		}
	}
}

func allowLoses(p *pass) {
	seen := map[*match.RuleSet]bool{}
	for _, g := range p.groups {
		m := p.dir.Matcher(match.Resolve(p.nameOn(g.Start()), match.Auto).In(match.RFC9309))
		if seen[m.RuleSet] || p.budget.Spent() {
			continue
		}
		seen[m.RuleSet] = true
		for r := range m.Rules() {
			if r.Allows() && !p.budget.Spent() && !p.outranked[r.Line] && !p.repeats[r.Line] && !p.broken[r.Line] && strings.Trim(r.Pattern, "/*") != "" {
				p.checkAllow(m.RuleSet, r)
			}
		}
	}
}

// checkAllow leaves alone a Disallow that narrows the Allow, or cuts across it, on purpose.
func (p *pass) checkAllow(rules *match.RuleSet, allow match.Rule) {
	value := p.file.Line(allow.Line).Value
	if rival := rules.Winner(prove.Witness(allow), nil); !rival.Allows() {
		p.reportLoss(rules, allow, rival, lengthened(value, rival.Length()-allow.Length()), Warning)
	} else if ending, ok := strings.CutPrefix(strings.TrimPrefix(value, "/"), "*."); ok {
		p.checkFileType(rules, allow, ending)
	}
}

// lengthened adds stars to a pattern, which change its rank and, but for an exact URL, not what it matches.
func lengthened(pattern string, by int) string {
	at := len(pattern)
	if strings.HasSuffix(pattern, "$") {
		at = cmp.Or(strings.LastIndexByte(pattern, '*')+1, at-1)
	}
	return pattern[:at] + strings.Repeat("*", by) + pattern[at:]
}

// assetFolders are words in the names of folders that styles and scripts are served from.
var assetFolders = []string{"assets", "components", "content", "css", "extensions", "includes", "js", "libraries", "modules", "plugins", "skin", "static", "templates", "themes"}

// checkFileType finds an Allow that opens a type of file everywhere but in a closed folder, where it was needed.
func (p *pass) checkFileType(rules *match.RuleSet, allow match.Rule, ending string) {
	var folders []match.Rule
	for r := range rules.Compatible("/") {
		if !r.Allows() && r.Rank > allow.Rank && !r.Anchored && !strings.ContainsAny(r.Pattern, "*?.") {
			folders = append(folders, r)
		}
	}
	report := func(folder match.Rule, severity Severity) bool {
		return p.reportLoss(rules, allow, folder, strings.TrimRight(p.file.Line(folder.Line).Value, "*")+"*."+ending, severity)
	}
	for _, folder := range folders {
		names := words(folder.Pattern)
		if hasAnyPrefix(ending, "css", "js") && len(names) > 0 && slices.Contains(assetFolders, names[len(names)-1]) && report(folder, Warning) {
			return
		}
	}
	// If it opens nothing at all, it was meant for the one closed folder. Among many, it is a habit.
	if len(folders) > 0 && p.uses().Live(allow.Line, p.repeats) == prove.None {
		report(folders[0], map[bool]Severity{true: Warning, false: Info}[len(folders) <= 2])
	}
}

func (p *pass) reportLoss(rules *match.RuleSet, allow, rival match.Rule, remedy string, severity Severity) bool {
	url, answer := p.budget.Meet(allow, rival, func(path string) bool { return rules.Winner(path, nil) == rival }, rules)
	if answer != prove.Found {
		return false
	}
	l := p.file.Line(allow.Line)
	p.outranked[allow.Line] = true
	p.report(l, "The longer %s on line %d outranks this rule, so %s stays closed. To open it, add %s", p.file.Line(rival.Line).Record(), rival.Line, url, syntax.Record(l.Key, remedy)).
		as(severity).example(url).offer("Add "+prose.Short(syntax.Record(l.Key, remedy)), syntax.Replace(l.Number, withValues(l, l.Value, remedy)...))
	return true
}

func (p *pass) uses() *prove.Uses {
	if p.ruleUses == nil {
		p.ruleUses = p.budget.Uses(p.dir)
	}
	return p.ruleUses
}

func deadRule(p *pass) {
	for _, g := range p.groups {
		for _, n := range g.Rules {
			if p.repeats[n] || p.outranked[n] || p.broken[n] || p.uses().Live(n, p.repeats) != prove.None {
				continue
			}
			l := p.file.Line(n)
			instead, matches := p.uses().Instead(n, p.repeats)
			if !matches || prove.IsIdiom(l) {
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
			finding.offer("Remove the rule", p.removal(n)...)
		}
	}
}
