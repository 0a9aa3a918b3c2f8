package lint

import (
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// recordChecks look at crawl delays, sitemaps and records beyond the standard.
var recordChecks = []Check{
	{Name: "invalid-crawl-delay", Severity: Error, Summary: "A delay that is not a number of seconds", line: onlyKind(syntax.CrawlDelay, invalidDelay)},
	{Name: "crawl-delay-ignored", Severity: Info, Summary: "A delay for crawlers that do not read it", file: delayIgnored},
	{Name: "crawl-delay-too-long", Severity: Warning, Summary: "A delay that leaves a search crawler too few requests", file: delayTooLong},
	{Name: "sitemap-not-absolute", Severity: Error, Summary: "A sitemap without its scheme and host", line: onlyKind(syntax.Sitemap, sitemapNotAbsolute)},
	{Name: "malformed-sitemap", Severity: Error, Summary: "A sitemap address that cannot be meant", line: onlyKind(syntax.Sitemap, malformedSitemap)},
	{Name: "invalid-record", Severity: Warning, Summary: "A signal, a licence or a Clean-param whose value or place makes it void", line: onlyKind(syntax.Extension, invalidRecord)},
	{Name: "sitemap-blocked", Severity: Warning, Summary: "A sitemap that the file itself disallows", file: sitemapBlocked},
}

func invalidDelay(p *pass, l syntax.Line) {
	if _, ok := syntax.Seconds(l.Value); ok {
		return
	}
	finding := p.report(l, "This is not a plain number of seconds, so crawlers ignore it. Write a number alone, as in Crawl-delay: 5")
	value := strings.ReplaceAll(strings.ToLower(l.Value), ",", ".")
	for _, unit := range []string{"seconds", "second", "secs", "sec", "s", ""} {
		number := strings.TrimSpace(strings.TrimSuffix(value, unit))
		if _, ok := syntax.Seconds(number); ok {
			finding.rewrite(l.WithValue(number)).certainIf(!strings.Contains(l.Value, ","))
			return
		}
	}
}

func delayIgnored(p *pass) {
	for _, g := range p.groups {
		var delays []int
		for n := g.Start(); n < g.End; n++ {
			if p.file.Line(n).Kind == syntax.CrawlDelay && !p.isBroken(n) {
				delays = append(delays, n)
			}
		}
		if len(delays) == 0 {
			continue
		}
		var names []string
		for _, agent := range g.Agents {
			names = append(names, p.nameOn(agent))
		}
		note, someIgnore := DelayNote(names)
		if !someIgnore {
			continue
		}
		if len(delays) > 1 {
			note += " The same goes for " + string(onLines(delays[1:])) + "."
		}
		p.report(p.file.Line(delays[0]), "%s", phrase(note))
	}
}

// DelayNote says which of a group's crawlers read Crawl-delay, and whether any is known not to.
func DelayNote(agents []string) (note string, someIgnore bool) {
	byHabit := map[string][]string{}
	for _, name := range agents {
		for _, c := range crawler.Where(func(c *crawler.Crawler) bool {
			return name == match.Star && c.Main && !c.ControlOnly || syntax.EqualFold(name, c.Token)
		}) {
			byHabit[c.CrawlDelay] = compose.Unique(append(byHabit[c.CrawlDelay], c.Token))
		}
	}
	var parts []string
	if ignoring := byHabit["no"]; len(ignoring) > 0 {
		parts = append(parts, "ignored by "+prose.List(ignoring, 4))
	}
	if readers := byHabit["yes"]; len(readers) > 0 {
		parts = append(parts, "read by "+prose.List(readers, 4))
	}
	if len(parts) == 0 {
		return "These crawlers are not known to read Crawl-delay.", false
	}
	note = "Crawl-delay is " + strings.Join(parts, "; it is ") + "."
	if strings.Contains(parts[0], "Google") {
		note += " Google slows down by itself when a server is slow, or answers 429 or 503."
	}
	return note, len(byHabit["no"]) > 0
}

func sitemapNotAbsolute(p *pass, l syntax.Line) {
	if _, _, ok := weburl.Split(l.Value); ok {
		return
	}
	finding := p.report(l, "Crawlers need a sitemap's whole address, and skip this one. Write it with its scheme and host, as in Sitemap: https://example.com/sitemap.xml")
	if host, _, hasPath := strings.Cut(strings.TrimPrefix(l.Value, "//"), "/"); hasPath && strings.Contains(strings.Trim(host, "."), ".") && !strings.Contains(host, ":") {
		finding.rewrite(l.WithValue("https://" + strings.TrimPrefix(l.Value, "//")))
	}
}

func sitemapBlocked(p *pass) {
	m := p.dir.For(match.DefaultAgent)
	if p.closingLine(m) > 0 {
		return // blocks-everything says so
	}
	for n := 1; n <= p.file.Len(); n++ {
		kind, address := p.file.Read(n, syntax.Standard)
		if kind != syntax.Sitemap || p.isBroken(n) {
			continue
		}
		if !m.Allowed(address) {
			path := match.Path(address, m.Dialect)
			host, _, _ := weburl.Split(address)
			finding := p.reportClosedSitemap(n, m, path).example(address)
			// It may be on a host that this file does not govern, as is usual for a site closed but for a few pages.
			if !p.isOnlyHost(host) || !prove.IsOpenByDefault(m.RuleSet) {
				finding.as(Info)
			}
		}
	}
}

func (p *pass) reportClosedSitemap(n int, m *match.Matcher, path string) *Finding {
	r := m.Winner(path, nil)
	closed := fmt.Sprintf("Line %d (%s) closes this sitemap to %s, which then cannot read it.", r.Line, prose.Short(p.file.Line(r.Line).Record()), p.vitalStoppedBy(r.Line, path))
	for _, other := range p.vital {
		if verdict := other.Decide(path); !verdict.Allowed && verdict.Line != r.Line {
			closed += fmt.Sprintf(" Line %d closes it to %s.", verdict.Line, other.Agent.Token)
		}
	}
	exact := path + "$"
	if len(exact) < r.Length() || strings.ContainsAny(path, "*$") {
		return p.report(p.file.Line(n), "%s No Allow for this URL alone outranks that rule, so narrow it or move the sitemap.", phrase(closed))
	}
	return p.report(p.file.Line(n), "%s Narrow that rule, or add Allow: %s", phrase(closed), exact).
		offer(opens, "Allow the sitemap", syntax.InsertAfter(r.Line, "Allow: "+exact))
}
