package match

import (
	"iter"
	"slices"
	"time"
)

// Choice is the groups that one crawler follows, not yet compiled. Thousands of crawlers
// may each add a group of their own to a large one, and a caller that works group by
// group then reads the large one only once.
type Choice struct {
	Agent    Agent
	Group    string // as in Matcher
	IsClosed bool   // a status closes the site to the crawler
	dir      *Directory
	groups   []Span
}

// Choose selects an agent's groups.
func (dir *Directory) Choose(a Agent) Choice {
	if dir.closes != nil && dir.closes(a) {
		return Choice{Agent: a, IsClosed: true, dir: dir}
	}
	a = a.settle(func(product Agent) bool {
		return dir.groups[listing{product.Dialect, lowerASCII(product.Token), product.whole}] != nil
	})
	token, groups := a.choose(func(token string, whole bool) []Span {
		return dir.groups[listing{a.Dialect, lowerASCII(token), whole}]
	})
	return Choice{Agent: a, Group: token, dir: dir, groups: groups}
}

// Spans yields the groups in file order.
func (c Choice) Spans() iter.Seq[Span] { return slices.Values(c.groups) }

// CrawlDelay is that of the crawler's Matcher.
func (c Choice) CrawlDelay() (time.Duration, bool) {
	return (&Matcher{groups: c.groups}).CrawlDelay(c.dir.File)
}

// Compile compiles the rules of some groups. The directory does not keep the result.
func (dir *Directory) Compile(d Dialect, spans ...Span) *RuleSet {
	return compile(dir.File, d, spans)
}

// Gather makes a set of rules that were compiled in other sets. They must be in file order.
func Gather(d Dialect, rules []Rule) *RuleSet {
	c := compiler{dialect: d, rules: make([]rule, len(rules))}
	for i, r := range rules {
		start := uint32(len(c.text))
		c.rules[i] = rule{start, start + uint32(len(r.Head())), uint32(r.Rank), uint32(r.Line) << 1}
		if r.Anchored {
			c.rules[i].place++
		}
		c.text = append(c.text, r.Pattern...)
	}
	return c.finish()
}

// Choice returns the groups that the matcher was compiled from. The result has no CrawlDelay.
func (m *Matcher) Choice() Choice { return Choice{Agent: m.Agent, Group: m.Group, groups: m.groups} }
