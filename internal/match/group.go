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
	open := false // the last group found still lacks its first rule
	for n := 1; n <= f.Len(); n++ {
		switch kind, value := f.Read(n, d == Google); {
		case open && kind.IsRule():
			groups[len(groups)-1].body, open = n, false
		case !open && kind == syntax.Agent && syntax.EqualFold(nameIn(value, whole), token):
			groups, open = append(groups, group{named: n, body: f.Len() + 1}), true
		}
	}
	return groups
}

// Records yields the lines of the matcher's groups that are neither agents nor
// rules, from the line that names the crawler on. f must be the matcher's file.
func (m *Matcher) Records(f *syntax.File) []syntax.Line {
	var records []syntax.Line
	for _, n := range m.GroupLines {
		for inBody := false; n <= f.Len(); n++ {
			kind, _ := f.Read(n, m.Agent.Dialect == Google)
			if kind == syntax.Agent && inBody {
				break
			}
			inBody = inBody || kind.IsRule()
			if kind != syntax.Empty && kind != syntax.Agent && !kind.IsRule() {
				records = append(records, f.Line(n))
			}
		}
	}
	return records
}

// CrawlDelay returns the first valid Crawl-delay of the matcher's groups.
func (m *Matcher) CrawlDelay(f *syntax.File) (time.Duration, bool) {
	const longest = 1e9 // seconds, well within a Duration
	for _, l := range m.Records(f) {
		if seconds, ok := syntax.Seconds(l.Value); ok && l.Kind == syntax.CrawlDelay {
			return time.Duration(min(seconds, longest) * float64(time.Second)), true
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
