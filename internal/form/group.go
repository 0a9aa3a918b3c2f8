package form

import (
	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// extent returns the lines that move or go with a group: from the comment above it
// to its last rule or record. Sitemaps after it belong to the file.
func (d *document) extent(g syntax.Group) (first, last int) {
	last = g.Last()
	for n := last + 1; n < g.End; n++ {
		if l := d.Line(n); l.GoogleKind.IsRule() || l.Kind > syntax.Unknown && syntax.LookupDirective(l.Key).InGroup {
			last = n
		}
	}
	return d.Heading(g.Start()), last
}

// text returns a group's lines. It ends them with a rule, so that no group after them is joined.
func (d *document) text(g syntax.Group) (lines []string) {
	first, last := d.extent(g)
	for n := first; n <= last; n++ {
		lines = append(lines, d.Text(n))
	}
	if len(g.Rules) == 0 {
		lines = append(lines, compose.Rule{}.String())
	}
	return lines
}

func (d *document) addGroup(name string) (*syntax.File, error) {
	name, err := compose.Agent(name)
	if err != nil {
		return nil, err
	}
	var rules []compose.Rule
	if name != match.Star {
		rules = compose.Inherit(d.shared, nil)
	}
	return d.appendGroup([]string{name}, append(rules, compose.Rule{})), nil
}

// appendGroup adds a group after the last, and so before the sitemaps.
func (d *document) appendGroup(agents []string, rules []compose.Rule) *syntax.File {
	var lines []string
	after := d.Len()
	if len(d.groups) > 0 {
		g := d.groups[len(d.groups)-1]
		if _, after = d.extent(g); len(g.Rules) == 0 {
			lines = append(lines, compose.Rule{}.String())
		}
	} else {
		for after > 0 && (d.Line(after).IsBlank() || d.Line(after).Kind == syntax.Sitemap) {
			after--
		}
	}
	if after > 0 && !d.Line(after).IsBlank() {
		lines = append(lines, "")
	}
	for _, agent := range agents {
		lines = append(lines, syntax.Record("User-agent", agent))
	}
	lines = append(lines, compose.Lines(rules)...)
	if after < d.Len() && !d.Line(after+1).IsBlank() {
		lines = append(lines, "")
	}
	return d.Apply(syntax.InsertAfter(after, lines...))
}

// removeGroup takes one blank line out with the group, and spares the file's own records within it.
func (d *document) removeGroup(g syntax.Group) []syntax.Edit {
	first, last := d.extent(g)
	if first > 1 && d.Line(first-1).IsBlank() {
		first--
	} else if last < d.Len() && d.Line(last+1).IsBlank() {
		last++
	}
	var lines []int
	for n := first; n <= last; n++ {
		if l := d.Line(n); l.Kind <= syntax.Unknown || syntax.LookupDirective(l.Key).InGroup {
			lines = append(lines, n)
		}
	}
	return deletions(lines)
}

func (d *document) moveGroup(i int, down bool) *syntax.File {
	if !down {
		i--
	}
	if i < 0 || i+1 >= len(d.groups) {
		return d.File
	}
	pair := d.groups[i : i+2]
	var edits []syntax.Edit
	for j, g := range pair {
		first, last := d.extent(g)
		edits = append(edits, syntax.Edit{Line: first, Remove: last - first + 1, Insert: d.text(pair[1-j])})
	}
	return d.Apply(edits...)
}
