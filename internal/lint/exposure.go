package lint

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/prose"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// exposureChecks find files that hide a site from search, or show what should stay hidden.
var exposureChecks = []Check{
	{Name: "blocks-everything", Severity: Warning, Summary: "* or a main search crawler may fetch nothing", file: blocksEverything},
	{Name: "blocked-assets", Severity: Warning, Summary: "CSS or JavaScript is closed to a search crawler", file: blockedAssets},
	{Name: "sensitive-path", Severity: Warning, Summary: "A rule that advertises something secret", line: onlyRules(sensitivePath)},
}

func blocksEverything(p *pass) {
	closed := map[int][]*crawler.Crawler{} // by deciding line
	lines := []int{p.closingLine(p.dir.For(match.Star))}
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return c.Main && c.Purpose == crawler.Search }) {
		if n := p.closingLine(p.dir.For(c.Token)); n > 0 {
			closed[n], lines = append(closed[n], c), append(lines, n)
		}
	}
	for i, n := range lines {
		if n == 0 || slices.Contains(lines[:i], n) {
			continue
		}
		var names []string
		for _, c := range closed[n] {
			names = append(names, c.Token)
		}
		if i == 0 {
			names = append(names[:min(2, len(names))], "every crawler without a group of its own")
		}
		finding := p.report(p.file.Line(n), "This closes the whole site to %s, so its pages drop out of their search results. Unless that is meant, as on a staging site, remove the rule or narrow it.", phrase(prose.List(names, 6)))
		if finding.example("/"); !slices.ContainsFunc(closed[n], func(c *crawler.Crawler) bool { return c.Vital }) {
			finding.as(Info) // an allow-list, or a regional engine shut out on purpose
		}
	}
}

//go:embed assets.txt
var assetsTXT string

// assetProbes returns typical URLs of style sheets and scripts.
func assetProbes() []string {
	return slices.DeleteFunc(strings.Split(assetsTXT, "\n"), func(line string) bool { return !strings.HasPrefix(line, "/") })
}

func blockedAssets(p *pass) {
	reported := map[int]bool{}
	for _, c := range vital() {
		m := p.dir.For(c.Token)
		if !m.Allowed("/") || !m.Allowed("/x") {
			continue
		}
		for _, probe := range assetProbes() {
			r := m.Winner(probe, nil)
			folder := probe[:strings.LastIndexByte(probe, '/')+1]
			namesType := containsAny(r.Pattern, ".css", ".js") && strings.Contains(r.Pattern, "*")
			namesFolder := len(r.Pattern) > 1 && strings.HasPrefix(folder, strings.TrimSuffix(r.Pattern, "/")+"/")
			if r.Allows() || reported[r.Line] || !namesType && (!namesFolder || opensInside(m, r)) {
				continue
			}
			reported[r.Line] = true
			l := p.file.Line(r.Line)
			finding := p.report(l, "%s may not fetch styles and scripts such as %s, so it cannot render the pages that use them. Remove the rule, or allow those files.", c.Token, probe).example(probe)
			if !namesType {
				under := strings.TrimRight(l.Value, "/*")
				finding.offer("Allow CSS and JavaScript there", syntax.InsertAfter(r.Line, "Allow: "+under+"/*.css", "Allow: "+under+"/*.js"))
			}
		}
	}
}

// opensInside reports whether an Allow lies within a rule's folder: the author has then chosen what to open.
func opensInside(m *match.Matcher, r match.Rule) bool {
	for other := range m.Compatible(r.Head()) {
		if other.Allows() && strings.HasPrefix(other.Head(), r.Head()) {
			return true
		}
	}
	return false
}

func sensitivePath(p *pass, l syntax.Line) {
	if l.Kind != syntax.Disallow || p.advertised[l.Value] {
		return
	}
	for segment := range strings.SplitSeq(strings.ToLower(strings.TrimRight(l.Value, "*$")), "/") {
		// Deeper down, "dump" is as likely a part of the site.
		if isSecret(segment) && (segment != "dump" || strings.HasPrefix(l.Value, "/dump")) {
			p.advertised[l.Value] = true
			p.report(l, "Anyone can read this file, and this rule points them to %s. A Disallow protects nothing: take it off the server or put it behind a login, then remove the rule.", segment).
				offer("Remove the rule", p.removal(l.Number)...)
			return
		}
	}
}

// isSecret judges one segment of a path, in lower case. A wildcard such as *.sql gives no place away.
func isSecret(segment string) bool {
	if !containsAny(segment, ".env", ".git", ".svn", ".sql", ".bak", "passwd", "id_rsa", "backup", "dump", "secret") || strings.ContainsAny(segment, "*?") {
		return false
	}
	if slices.Contains([]string{".env", ".git", ".svn", ".htpasswd", "id_rsa"}, segment) || hasAnyPrefix(segment, ".env.") {
		return true
	}
	for _, extension := range []string{".sql", ".sql.gz", ".bak"} {
		if len(segment) > len(extension) && strings.HasSuffix(segment, extension) {
			return true
		}
	}
	// "backup" and "secret" are everyday words, so they count only among words about the server.
	telling := []string{"backup", "backups", "dump", "dumps", "secret", "secrets"}
	technical := []string{"admin", "area", "data", "database", "db", "door", "files", "folder", "full", "gz", "key", "keys", "login", "my", "mysql", "old", "panel", "site", "sql", "tar", "top", "wp", "zip"}
	all := words(segment)
	return slices.ContainsFunc(all, func(w string) bool { return slices.Contains(telling, w) }) &&
		!slices.ContainsFunc(all, func(w string) bool { return !slices.Contains(telling, w) && !slices.Contains(technical, w) })
}
