package match

import (
	"encoding/binary"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// Directory gives matchers for many crawlers of one file. Crawlers that follow
// the same groups in the same dialect share one *RuleSet, so work on a rule set
// needs doing only once. It is not safe for concurrent use.
type Directory struct {
	File     *syntax.File
	groups   map[listing][]group
	compiled map[string]*RuleSet
}

type listing struct {
	dialect Dialect
	name    string // in lower case
	whole   bool
}

// NewDirectory lists the file's groups by the names that they give.
func NewDirectory(f *syntax.File) *Directory {
	dir := &Directory{File: f, groups: map[listing][]group{}, compiled: map[string]*RuleSet{}}
	for _, d := range []Dialect{RFC9309, Google} {
		for _, g := range f.Groups(d == Google) {
			body := f.Len() + 1
			if len(g.Rules) > 0 {
				body = g.Rules[0]
			}
			for _, n := range g.Agents {
				_, value := f.Read(n, d == Google)
				for _, whole := range []bool{false, true} {
					key := listing{d, lowerASCII(nameIn(value, whole)), whole}
					if listed := dir.groups[key]; len(listed) == 0 || listed[len(listed)-1].body != body {
						dir.groups[key] = append(listed, group{n, body})
					}
				}
			}
		}
	}
	return dir
}

// For returns the matcher for a crawler's name in the Auto dialect.
func (dir *Directory) For(name string) *Matcher { return dir.Matcher(Resolve(name, Auto)) }

// Matcher returns the matcher for an agent.
func (dir *Directory) Matcher(a Agent) *Matcher {
	token, groups := a.choose(func(token string, whole bool) []group {
		return dir.groups[listing{a.Dialect, lowerASCII(token), whole}]
	})
	key := []byte{byte(a.Dialect)}
	for _, g := range groups {
		key = binary.AppendUvarint(key, uint64(g.body))
	}
	rules := dir.compiled[string(key)]
	if rules == nil {
		rules = compile(dir.File, a.Dialect, groups)
		dir.compiled[string(key)] = rules
	}
	return newMatcher(rules, a, token, groups)
}

// Names returns the crawlers that a User-agent value addresses in a dialect:
// none, its token, or in Auto a name that is no valid token and then what a
// token-reading crawler cuts it to ("MJ12bot", "MJ").
func Names(value string, d Dialect) []string {
	var names []string
	token, whole := syntax.Token(value), nameIn(value, true)
	if d == Auto && token != Star && whole != token && whole != "" && !crawler.IsHeader(whole) {
		names = append(names, whole)
	}
	if token != "" {
		names = append(names, token)
	}
	return names
}
