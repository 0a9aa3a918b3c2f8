package match

import (
	"encoding/binary"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Directory gives matchers for many crawlers of one file. Crawlers that follow
// the same groups in the same dialect share one *RuleSet, so work on a rule set
// needs doing only once. It is not safe for concurrent use.
type Directory struct {
	File     *syntax.File
	groups   map[listing][]Span
	byList   map[*Span]*RuleSet  // by the first element of a list in groups
	compiled map[string]*RuleSet // by dialect and the groups' bodies
	closes   func(Agent) bool    // nil unless a status decides
}

type listing struct {
	dialect Dialect
	name    string // in lower case
	whole   bool
}

// NewDirectory lists the file's groups by the names that they give.
func NewDirectory(f *syntax.File) *Directory {
	dir := &Directory{File: f, groups: map[listing][]Span{}, byList: map[*Span]*RuleSet{}, compiled: map[string]*RuleSet{}}
	for _, d := range []Dialect{RFC9309, Google} {
		for _, g := range f.Groups(d.Parser()) {
			body := f.Len() + 1
			if len(g.Rules) > 0 {
				body = g.Rules[0]
			}
			for _, n := range g.Agents {
				_, value := f.Read(n, d.Parser())
				for _, whole := range []bool{false, true} {
					key := listing{d, lowerASCII(nameIn(value, whole)), whole}
					if listed := dir.groups[key]; len(listed) == 0 || listed[len(listed)-1].Body != body {
						dir.groups[key] = append(listed, Span{n, body, g.End})
					}
				}
			}
		}
	}
	return dir
}

// WithoutFile returns the directory of a site that serves no file, so that the status
// decides: all is closed to the crawlers that closes picks, and open to the rest.
// Its File is empty, and its verdicts have Line 0.
func WithoutFile(closes func(Agent) bool) *Directory {
	dir := NewDirectory(syntax.Parse(""))
	dir.closes = closes
	return dir
}

// HasFile reports whether a file decides, and not a status.
func (dir *Directory) HasFile() bool { return dir.closes == nil }

// For returns the matcher for a crawler's name in the Auto dialect.
func (dir *Directory) For(name string) *Matcher { return dir.Matcher(Resolve(name, Auto)) }

// Matcher returns the matcher for an agent.
func (dir *Directory) Matcher(a Agent) *Matcher {
	c := dir.Choose(a)
	d := c.Agent.Dialect
	switch {
	case c.IsClosed:
		return &Matcher{RuleSet: Closed(d), Agent: c.Agent}
	case len(c.groups) == 0:
		return &Matcher{RuleSet: dir.compile(d, nil), Agent: c.Agent}
	}
	first := &c.groups[0]
	if dir.byList[first] == nil {
		dir.byList[first] = dir.compile(d, c.groups)
	}
	return &Matcher{dir.byList[first], c.Agent, c.Group, c.groups}
}

func (dir *Directory) compile(d Dialect, groups []Span) *RuleSet {
	key := []byte{byte(d)}
	for _, g := range groups {
		key = binary.AppendUvarint(key, uint64(g.Body))
	}
	if dir.compiled[string(key)] == nil {
		dir.compiled[string(key)] = compile(dir.File, d, groups)
	}
	return dir.compiled[string(key)]
}
