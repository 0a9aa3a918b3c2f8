package match

import (
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Span is the lines of one group that concern a crawler.
type Span struct {
	Named int // the User-agent line that names the crawler
	Body  int // the first rule, which identifies the group, or one past the file
	End   int // the first line of the next group, or one past the file
}

// Matcher is the rules that one crawler follows in one file, and how they were chosen.
// It is safe for concurrent use, and does not keep the file alive.
type Matcher struct {
	*RuleSet
	Agent  Agent
	Group  string // the token whose groups apply: the agent's, a fallback, "*", or "" for none
	groups []Span
}

// IsNamed reports whether the crawler follows a group that names it.
func (m *Matcher) IsNamed() bool { return m.Group != "" && m.Group == m.Agent.Token }

// New compiles the rules that the agent follows in the file.
func New(f *syntax.File, a Agent) *Matcher {
	a = a.settle(func(product Agent) bool {
		return findGroups(f, product.Dialect, product.Token, product.whole) != nil
	})
	token, groups := a.choose(func(token string, whole bool) []Span {
		return findGroups(f, a.Dialect, token, whole)
	})
	return &Matcher{compile(f, a.Dialect, groups), a, token, groups}
}

// findGroups scans the file for the groups that name a token. For many
// crawlers at once, Directory does the same through a map.
func findGroups(f *syntax.File, d Dialect, token string, whole bool) []Span {
	var groups []Span
	parser := d.Parser()
	for n := f.Find(1, parser, syntax.Agent); n <= f.Len(); n = f.Find(n+1, parser, syntax.Agent) {
		if _, value := f.Read(n, parser); mayName(value, token) && syntax.EqualFold(nameIn(value, whole), token) {
			body := f.Find(n, parser, syntax.Allow, syntax.Disallow)
			end := f.Find(body, parser, syntax.Agent)
			groups, n = append(groups, Span{n, body, end}), end-1
		}
	}
	return groups
}

// mayName dismisses most values by their first letter.
func mayName(value, token string) bool {
	return value != "" && (value[0]|0x20 == token[0]|0x20 || value[0] >= 0x80)
}

// CrawlDelay returns the first valid Crawl-delay in the matcher's groups, after the line
// that names the crawler. f must be the matcher's file.
func (m *Matcher) CrawlDelay(f *syntax.File) (time.Duration, bool) {
	const longest = 1e9 // seconds, well within a Duration
	for _, g := range m.groups {
		if seconds, ok := f.Delay(g.Named, g.End); ok {
			return time.Duration(min(seconds, longest) * float64(time.Second)), true
		}
	}
	return 0, false
}

// Others returns the lines of the other records in the matcher's groups, after the line that names the crawler.
func (m *Matcher) Others(f *syntax.File) (lines []int) {
	for _, g := range m.groups {
		lines = append(lines, f.Others(g.Named, g.End)...)
	}
	return lines
}

// lowerASCII folds a name as syntax.EqualFold does.
func lowerASCII(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r | 0x20
		}
		return r
	}, name)
}
