package prove

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// candidate is an agent to compare. It is reported only if its changes differ from
// those of coveredBy, an earlier candidate that already speaks for it.
type candidate struct {
	name, coveredBy string
}

// candidatesFor lists enough agents to stand for all crawlers: *, every name in
// either file, and in the auto dialect the catalogue's crawlers that read a file in their own way.
func candidatesFor(dirs [2]*match.Directory, given []string, d match.Dialect) []candidate {
	var all []candidate
	seen := map[string]bool{}
	add := func(name, coveredBy string) {
		if key := strings.ToLower(name); !seen[key] {
			seen[key] = true
			all = append(all, candidate{name, coveredBy})
		}
	}
	for _, name := range given {
		add(name, "")
	}
	if len(given) > 0 {
		return all
	}
	if d == match.Auto {
		add(match.DefaultAgent, "")
	}
	add(match.Star, "")
	var cut []candidate
	for _, dir := range dirs {
		for _, names := range namesByLine(dir.File, d) {
			add(names[0], "")
			if len(names) > 1 {
				cut = append(cut, candidate{names[1], names[0]})
			}
		}
	}
	if d == match.Auto {
		for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return c.GoogleParser || c.IgnoresStar || len(c.Fallbacks) > 0 }) {
			if followsStar(dirs[0], c) && followsStar(dirs[1], c) {
				add(c.Token, match.Star)
			} else {
				add(c.Token, "")
			}
		}
	}
	if d == match.Auto && !(dirs[0].HasFile() && dirs[1].HasFile()) {
		// Crawlers differ in what they make of a status.
		for _, c := range crawler.All() {
			add(c.Token, match.Star)
		}
	}
	for _, c := range cut {
		add(c.name, c.coveredBy)
	}
	return all
}

func followsStar(dir *match.Directory, c *crawler.Crawler) bool {
	group := dir.Choose(match.Resolve(c.Token, match.Auto)).Group
	return group == match.Star || group == ""
}

// namesByLine returns match.Names for each User-agent line that names anyone, in
// either dialect. Known crawlers get their usual spelling.
func namesByLine(f *syntax.File, d match.Dialect) [][]string {
	var all [][]string
	for n := 1; n <= f.Len(); n++ {
		last := ""
		for _, parser := range []syntax.Parser{syntax.Standard, syntax.Google} {
			kind, value := f.Read(n, parser)
			if kind != syntax.Agent || value == last {
				continue
			}
			last = value
			names := match.Names(value, d)
			for i, name := range names {
				if c := crawler.Lookup(name); c != nil {
					names[i] = c.Token
				}
			}
			if len(names) > 0 {
				all = append(all, names)
			}
		}
	}
	return all
}

// namesIn returns every name that the file addresses, once.
func namesIn(f *syntax.File, d match.Dialect) []string {
	names := slices.Concat(namesByLine(f, d)...)
	slices.Sort(names)
	return slices.Compact(names)
}
