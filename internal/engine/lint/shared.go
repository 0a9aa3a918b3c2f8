package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// needsAllPages lists the purposes for which owners open the whole site on purpose:
// these crawlers visit one page to show an advert or a preview, and index nothing.
var needsAllPages = []string{"ads", "social", "monitoring"}

// isExempt reports whether a crawler's group need not repeat the shared rules.
func isExempt(name string) bool {
	c := crawler.Lookup(name)
	return name == "" || c != nil && (c.IgnoresStar || c.ControlOnly || slices.Contains(needsAllPages, c.Purpose))
}

// sharing is how the named groups stand to the rules of the * group.
type sharing struct {
	drops     []drop
	followers []*match.Matcher        // of the named groups that leave open nothing that * closes
	letIn     map[*match.RuleSet]bool // named groups that may drop the shared rules while they close nothing
	undecided bool
}

// drop is a named group that leaves open what * closes.
type drop struct {
	group, line int      // the line names the crawler
	names       []string // of all the crawlers concerned
	matcher     *match.Matcher
	url         string
	rules       []match.Rule
	deliberate  bool // most likely the site's own tool, let in on purpose
}

func dropsSharedRules(p *pass) {
	p.unsure = p.sharing().undecided
	for _, d := range p.sharing().drops {
		finding := p.reportDropped(d.group, d.line, d.names, d.matcher, d.url, d.rules)
		if d.deliberate {
			finding.as(Info)
		}
	}
}

func (p *pass) findSharing() *sharing {
	s := &sharing{letIn: map[*match.RuleSet]bool{}}
	if !prove.IsOpenByDefault(p.shared.RuleSet) || p.shared.Len() == 0 && len(p.groupsNaming(match.Star)) == 0 {
		return s // an allow-list, or nothing to share
	}
	seen := map[*match.RuleSet]bool{p.shared.RuleSet: true}
	for i, g := range p.groups {
		if compose.IsShared(p.file, g) {
			continue
		}
		for _, n := range g.Agents {
			name := p.nameOn(n)
			if isExempt(name) || p.budget.Spent() {
				continue
			}
			m := p.standard(name)
			if seen[m.RuleSet] {
				continue
			}
			seen[m.RuleSet] = true
			p.budget.Compile(m.RuleSet)
			url, rules := p.dropped(p.shared, m)
			if len(rules) == 0 {
				if prove.IsOpenByDefault(m.RuleSet) {
					s.followers = append(s.followers, m)
				}
				continue
			}
			names := p.namesFetching(g, m, url)
			deliberate := !slices.ContainsFunc(names, func(name string) bool { return !p.isLetIn(name) })
			if deliberate {
				s.letIn[m.RuleSet] = !isOwnSearch(name)
			}
			s.drops = append(s.drops, drop{i, n, names, m, url, rules, deliberate})
			break
		}
	}
	s.undecided = p.isUndecided()
	return s
}

// namesFetching returns the crawlers of a group that may fetch a URL, and need the shared rules.
func (p *pass) namesFetching(g syntax.Group, first *match.Matcher, url string) (names []string) {
	for _, n := range g.Agents {
		name := p.nameOn(n)
		if isExempt(name) {
			continue
		}
		m, ok := p.afford(name)
		if !ok {
			continue
		}
		if m.RuleSet == first.RuleSet {
			names = append(names, name)
			continue
		}
		// Another group for this crawler may close the URL.
		if !p.budget.Spent() && prove.IsOpenByDefault(m.RuleSet) && m.Allowed(url) {
			names = append(names, name)
		}
	}
	return compose.Unique(names)
}

// isLetIn reports whether a crawler is most likely a tool or a partner, let in everywhere on purpose.
// A group that opens everything beside a delay was written for the delay.
func (p *pass) isLetIn(name string) bool {
	if isOwnSearch(name) {
		return true
	}
	m := p.standard(name)
	if c := crawler.Lookup(name); c != nil {
		_, delayed := m.CrawlDelay(p.file)
		if delayed || isMainOrFallback(c) {
			return false
		}
	}
	return p.budget.Access(m.RuleSet) == prove.Open
}

func isMainOrFallback(c *crawler.Crawler) bool {
	return c.Main || slices.ContainsFunc(crawler.All(), func(heir *crawler.Crawler) bool { return heir.Main && slices.Contains(heir.Fallbacks, c.Token) })
}

// reportDropped offers to copy the dropped rules, with the shared Allow rules that are exceptions to them.
func (p *pass) reportDropped(group, n int, names []string, named *match.Matcher, url string, dropped []match.Rule) *Finding {
	exceptions := p.exceptionsTo(dropped, named)
	var lines []int
	for _, r := range slices.Concat(dropped, exceptions) {
		lines = append(lines, r.Line)
	}
	slices.Sort(lines)
	copies := compose.Lines(compose.Unique(compose.RulesOn(p.file, lines)))
	finding := p.report(p.file.Line(n), "A named group replaces the * group, so %s may fetch %s, which * closes. Repeat here the shared rules on %s.",
		crawlerList(names), url, onLines(slices.Compact(lines)))
	finding.example(url).offer(closes, "Copy "+prose.Count(len(copies), "shared rule")+" here", syntax.InsertAfter(p.groups[group].Last(), copies...))
	if p.readersOf(group).tooMany {
		finding.withhold(tooManyReaders)
	}
	for _, m := range p.readersOf(group).named {
		if reason := p.copyObjection(m, dropped, exceptions); reason != "" {
			finding.withhold(reason)
			break
		}
	}
	return finding
}

// exceptionsTo returns the shared Allow rules without which copies would close more than * does.
func (p *pass) exceptionsTo(copies []match.Rule, named *match.Matcher) (exceptions []match.Rule) {
	for allow := range p.shared.Rules() {
		if !allow.Allows() {
			continue
		}
		// The group's own Allow does the job, or its own Disallow has closed all this already.
		own := named.Winner(prove.Witness(allow), nil)
		if own.Rank >= allow.Rank || !own.Allows() && !named.HasAllow() {
			continue
		}
		if slices.ContainsFunc(copies, func(r match.Rule) bool { return r.Rank < allow.Rank && p.winsWithin(p.shared, allow, r) }) {
			exceptions = append(exceptions, allow)
		}
	}
	return exceptions
}

// winsWithin reports whether a rule of m may decide some URL that scope matches.
func (p *pass) winsWithin(m *match.Matcher, r, scope match.Rule) bool {
	_, answer := p.budget.Meet(r, scope, func(path string) bool { return m.Winner(path, nil) == r }, m.RuleSet)
	return answer != prove.None
}

func (p *pass) copyObjection(m *match.Matcher, dropped, exceptions []match.Rule) string {
	for own := range m.Rules() {
		beats := func(r match.Rule) bool { return r.Rank > p.leastRank(own) && p.winsWithin(m, own, r) }
		if !own.Allows() && slices.ContainsFunc(exceptions, beats) {
			return "need a shared Allow that opens what this group closes"
		}
		losesTo := func(r match.Rule) bool { return r.Rank < own.Rank && isOversight(own, r) && p.winsWithin(m, own, r) }
		if own.Allows() && slices.ContainsFunc(dropped, losesTo) {
			return "lose to this group's " + prose.Short(p.file.Line(own.Line).Record())
		}
	}
	return ""
}

// isOwnSearch recognises the crawlers that a site runs, or pays for, to index or check itself.
func isOwnSearch(name string) bool {
	return crawler.Lookup(name) == nil && containsAny(strings.ToLower(name), "search", "gsa", "verifier", "yadirect", "swiftbot", "funnelback", "siteimprove", "algolia", "coveo", "ultraseek")
}

// dropped returns the shared Disallow rules that a named group leaves open, and an example.
func (p *pass) dropped(shared, named *match.Matcher) (example string, rules []match.Rule) {
	if !prove.IsOpenByDefault(named.RuleSet) {
		return "", nil
	}
	for r := range shared.Rules() {
		if r.Allows() || p.budget.Spent() {
			continue
		}
		url, answer := p.budget.Decides(r, shared.RuleSet, named.RuleSet, func(rival match.Rule) bool { return isOversight(rival, r) })
		if answer != prove.Found {
			continue
		}
		if rules = append(rules, r); example == "" {
			example = url
		}
	}
	return example, rules
}

// isOversight reports whether a named group's Allow, or the lack of any rule, opens a
// shared Disallow by chance. An Allow that is at least as specific is a deliberate exception.
func isOversight(allow, shared match.Rule) bool {
	return strings.Trim(allow.Pattern, "/*") == "" || allow.Length() < shared.Length() && !strings.Contains(allow.Pattern, "*")
}
