// Package form is the page's form as a view of the file's text. Every action is an
// edit to some lines, so all that it does not touch stays byte for byte.
package form

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/lint"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// View is what the form shows.
type View struct {
	Groups   []Group  `json:"groups"`
	Sitemaps []Field  `json:"sitemaps"`
	Presets  []string `json:"presets"` // those that the file holds in full
}

// Field is the value of one line.
type Field struct {
	Line  int    `json:"line"`
	Value string `json:"value"`
	Allow bool   `json:"allow,omitempty"` // of a rule
	Note  string `json:"note,omitempty"`  // of an agent
}

// Group is one group. Line is its first.
type Group struct {
	Line      int     `json:"line"`
	Agents    []Field `json:"agents"`
	Rules     []Field `json:"rules"` // without the inherited ones
	Delay     string  `json:"delay"`
	DelayNote string  `json:"delayNote"`
	// CanInherit is false for the * group, and where there is nothing to inherit.
	CanInherit bool `json:"canInherit"`
	Inherits   bool `json:"inherits"`
}

// document is a file with its groups.
type document struct {
	*syntax.File
	groups []syntax.Group
	shared []compose.Rule
}

func open(f *syntax.File) *document {
	groups := f.Groups(false)
	return &document{f, groups, compose.SharedRules(f, groups)}
}

// Show returns the form for a file.
func Show(f *syntax.File) View {
	d := open(f)
	v := View{Groups: []Group{}, Sitemaps: []Field{}, Presets: d.heldPresets()}
	for _, g := range d.groups {
		v.Groups = append(v.Groups, d.show(g))
	}
	for _, n := range d.find(syntax.Sitemap, 1, d.Len()+1) {
		v.Sitemaps = append(v.Sitemaps, Field{Line: n, Value: d.Line(n).Value})
	}
	return v
}

func (d *document) show(g syntax.Group) Group {
	in := d.inheritance(g)
	shown := Group{Line: g.Start(), Rules: []Field{}, CanInherit: len(in.due) > 0, Inherits: in.complete}
	var names []string
	for _, n := range g.Agents {
		agent := Field{Line: n, Value: d.Line(n).Value}
		if c := crawler.Lookup(agent.Value); c != nil {
			agent.Note = strings.Join(c.Notes(), "; ")
		}
		shown.Agents, names = append(shown.Agents, agent), append(names, agent.Value)
	}
	for _, n := range g.Rules {
		if r := d.rule(n); in.lines[r] != n {
			shown.Rules = append(shown.Rules, Field{Line: n, Value: r.Pattern, Allow: r.Allow})
		}
	}
	if delays := d.find(syntax.CrawlDelay, g.Start(), g.End); len(delays) > 0 {
		shown.Delay = d.Line(delays[0]).Value
	}
	shown.DelayNote, _ = lint.DelayNote(names)
	return shown
}

func (d *document) rule(n int) compose.Rule {
	kind, value := d.Read(n, false)
	return compose.Rule{Allow: kind == syntax.Allow, Pattern: value}
}

// find returns the lines of one kind from first up to end.
func (d *document) find(kind syntax.Kind, first, end int) (lines []int) {
	for n := first; n < end; n++ {
		if k, _ := d.Read(n, false); k == kind {
			lines = append(lines, n)
		}
	}
	return lines
}
