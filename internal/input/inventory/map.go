package inventory

import (
	"cmp"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Sums is the figures of some URLs.
type Sums struct {
	URLs     int     `json:"urls"`
	Weight   float64 `json:"weight"`
	Requests int     `json:"requests"`
}

func (s *Sums) add(u *URL) {
	s.addURL(u)
	s.Requests += u.Requests
}

// addURL adds a URL without its requests, which each have a verdict of their own.
func (s *Sums) addURL(u *URL) {
	s.URLs++
	s.Weight += u.Weight
}

// The kinds of Part.
const (
	Folder = "folder" // its name ends in /, and it counts all below it
	Param  = "param"  // it counts the URLs that have it; a parameter in the path has ; before its name
)

// Part is a folder or a parameter.
type Part struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	All    Sums   `json:"all"`
	Closed Sums   `json:"closed"` // the URLs and weight by the shown crawler's rules, and each request by its own crawler's
	Lines  []Line `json:"lines"`  // that close its URLs, the widest first
}

// Line is how many of a part's URLs one line closes.
type Line struct {
	Number int `json:"line"` // 0 where the status of robots.txt decides
	URLs   int `json:"urls"`
}

// Map is a site under a file's rules, as one crawler is shown it. Adding to the site does not change it.
// It is not safe for concurrent use.
type Map struct {
	Matcher *match.Matcher // the shown crawler's
	Root    Part           // the whole site
	Idle    []int          // the lines of the crawler's rules that decide no URL; none if there is no URL

	urls     []URL
	params   *paramIndex
	closedBy []int32 // for each URL, a line or open
	tally    []int   // URLs by line, all zero between calls of describe

	shown          match.Agent
	dialect        match.Dialect
	requests       requests
	judge          judge
	closedRequests []uint32 // for each URL; nil if there are no requests
}

const open = -1

// Map decides every URL for the named crawler, and every request for the crawler that made it.
// The first call after an addition also sorts and indexes them.
func (s *Site) Map(dir *match.Directory, crawler string, d match.Dialect) *Map {
	shown := match.Resolve(crawler, d)
	matcher := dir.Matcher(shown)
	s.sort()
	if s.params == nil {
		s.params = indexParams(s.urls)
	}
	var lines []int
	for rule := range matcher.Rules() {
		lines = append(lines, rule.Line)
	}
	lineCount := slices.Max(append(lines, 0)) + 1
	m := &Map{urls: s.urls, params: s.params, closedBy: make([]int32, len(s.urls)), tally: make([]int, lineCount)}
	m.Matcher, m.shown, m.dialect = matcher, shown, d
	m.decideRequests(s.requests, dir)
	decides := make([]bool, lineCount)
	for i, u := range m.urls {
		v := matcher.Decide(u.Path)
		decides[v.Line] = true
		m.closedBy[i] = int32(v.Line)
		if v.Allowed {
			m.closedBy[i] = open
		}
	}
	if len(m.urls) > 0 {
		m.Idle = slices.DeleteFunc(slices.Compact(lines), func(n int) bool { return n == 0 || decides[n] })
	}
	m.Root = m.describe(m.folder("/"))
	return m
}

func (m *Map) decideRequests(r requests, dir *match.Directory) {
	if len(r.crawlers) == 0 {
		return
	}
	m.requests, m.judge, m.closedRequests = r, r.judge(dir, m.dialect), make([]uint32, len(m.urls))
	for i := range m.urls {
		for t := range r.of(&m.urls[i]) {
			if !m.judge.allows(t.crawler, &m.urls[i]) {
				m.closedRequests[i] += t.count
			}
		}
	}
}

// members says which URLs a part has: a folder's run, or a parameter's chain.
type members struct {
	name     string // a folder's
	from, to int
	lastUse  uint32 // 0 for a folder
}

func (m *Map) each(set members, visit func(url int)) {
	for i := set.from; i < set.to; i++ {
		visit(i)
	}
	for n := set.lastUse; n != 0; n = m.params.uses[n].previous {
		visit(int(m.params.uses[n].url))
	}
}

func (m *Map) describe(set members) Part {
	p := Part{Kind: Folder, Name: set.name, Lines: []Line{}}
	if set.lastUse != 0 {
		p.Kind, p.Name = Param, m.params.name(set.lastUse)
	}
	m.each(set, func(i int) {
		p.All.add(&m.urls[i])
		if m.closedRequests != nil {
			p.Closed.Requests += int(m.closedRequests[i])
		}
		line := m.closedBy[i]
		if line == open {
			return
		}
		p.Closed.addURL(&m.urls[i])
		if m.tally[line] == 0 {
			p.Lines = append(p.Lines, Line{Number: int(line)})
		}
		m.tally[line]++
	})
	for i, line := range p.Lines {
		p.Lines[i].URLs = m.tally[line.Number]
		m.tally[line.Number] = 0
	}
	slices.SortFunc(p.Lines, func(a, b Line) int { return cmp.Or(b.URLs-a.URLs, a.Number-b.Number) })
	return p
}
