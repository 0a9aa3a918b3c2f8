package match

import (
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/syntax"
)

// group locates one of a crawler's groups by line numbers.
type group struct {
	named int // the User-agent line that names the crawler
	body  int // the group's first rule, or one past the file
}

// Matcher is the rules that one crawler follows in one file, and how they were chosen.
// It is safe for concurrent use, and does not keep the file alive.
type Matcher struct {
	*RuleSet
	Agent      Agent
	Group      string // the token whose groups apply: the agent's, a fallback, "*", or "" for none
	GroupLines []int  // the User-agent lines that name Group, one for each group
}

// New compiles the rules that the agent follows in the file.
func New(f *syntax.File, a Agent) *Matcher {
	token, groups := a.choose(func(token string, whole bool) []group {
		return findGroups(f, a.Dialect, token, whole)
	})
	return newMatcher(compile(f, a.Dialect, groups), a, token, groups)
}

func newMatcher(rules *RuleSet, a Agent, token string, groups []group) *Matcher {
	m := &Matcher{RuleSet: rules, Agent: a, Group: token, GroupLines: make([]int, len(groups))}
	for i, g := range groups {
		m.GroupLines[i] = g.named
	}
	return m
}

// findGroups scans the file for the groups that name a token. For many
// crawlers at once, Directory does the same through a map.
func findGroups(f *syntax.File, d Dialect, token string, whole bool) []group {
	var groups []group
	google := d == Google
	for n := f.Find(1, google, syntax.Agent); n <= f.Len(); n = f.Find(n+1, google, syntax.Agent) {
		if _, value := f.Read(n, google); mayName(value, token) && syntax.EqualFold(nameIn(value, whole), token) {
			groups = append(groups, group{named: n, body: f.Find(n, google, syntax.Allow, syntax.Disallow)})
			n = groups[len(groups)-1].body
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
	if !f.HasDelay() {
		return 0, false
	}
	google := m.Dialect == Google
	for _, n := range m.GroupLines {
		end := f.Find(f.Find(n, google, syntax.Allow, syntax.Disallow), google, syntax.Agent)
		for ; n < end; n++ {
			if kind, value := f.Read(n, false); kind == syntax.CrawlDelay {
				if seconds, ok := syntax.Seconds(value); ok {
					return time.Duration(min(seconds, longest) * float64(time.Second)), true
				}
			}
		}
	}
	return 0, false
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
