package lint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// longestDelay is the most seconds that Bing has ever documented.
const longestDelay = 30

func isLongDelay(l syntax.Line) bool {
	if l.Kind != syntax.CrawlDelay {
		return false
	}
	seconds, ok := syntax.Seconds(l.Value)
	return ok && seconds > longestDelay
}

func delayTooLong(p *pass) {
	slowed := map[int][]string{} // by line
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool {
		return c.Purpose == crawler.Search && c.CrawlDelay == "yes" && !c.Retired
	}) {
		m := p.dir.For(c.Token)
		if n := p.delayLine(m); n > 0 && isLongDelay(p.file.Line(n)) && p.closingLine(m) == 0 {
			slowed[n] = append(slowed[n], c.Token)
		}
	}
	for _, n := range slices.Sorted(maps.Keys(slowed)) {
		l := p.file.Line(n)
		finding := p.report(l, "This leaves %s %s, so new and changed pages are slow to reach search results. The unit is seconds: write %d or less.",
			crawlerList(slowed[n]), dailyRequests(l), longestDelay)
		if !slices.ContainsFunc(slowed[n], func(name string) bool { return !p.isSlowedOnPurpose(name, l) }) {
			finding.as(Info)
		}
	}
}

// isSlowedOnPurpose spares a small engine, and one that is held by name to a minute or less.
func (p *pass) isSlowedOnPurpose(name string, delay syntax.Line) bool {
	seconds, _ := syntax.Seconds(delay.Value)
	return !crawler.Lookup(name).Vital || p.dir.For(name).Group != match.Star && seconds <= 60
}

func dailyRequests(delay syntax.Line) string {
	const day = 24 * 60 * 60
	seconds, _ := syntax.Seconds(delay.Value)
	if seconds > day {
		return "less than one request a day"
	}
	return fmt.Sprintf("at most %s a day", prose.Count(int(day/seconds), "request"))
}

// delayLine returns the line of the delay that the matcher gives its crawler, or 0.
func (p *pass) delayLine(m *match.Matcher) int {
	if _, ok := m.CrawlDelay(p.file); !ok {
		return 0
	}
	for _, i := range p.groupsNaming(m.Group) {
		g := p.groups[i]
		named := g.Agents[slices.IndexFunc(g.Agents, func(n int) bool { return syntax.EqualFold(p.nameOn(n), m.Group) })]
		for n := named; n < g.End; n++ {
			if l := p.file.Line(n); l.Kind == syntax.CrawlDelay && !p.isBroken(n) {
				return n
			}
		}
	}
	return 0
}
