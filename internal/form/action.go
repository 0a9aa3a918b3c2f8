package form

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/prove"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// Action is one thing that the user does in the form.
type Action struct {
	Do    string        `json:"do"`
	Line  int           `json:"line"` // of the field, or of any line in the group
	Value string        `json:"value"`
	Kind  string        `json:"kind"` // of intention
	On    bool          `json:"on"`   // Allow for a rule; on for a switch; down for a move
	Edits []syntax.Edit `json:"edits"`
}

var errStale = errors.New("the file has changed since: try again")

// Do returns the file after an action.
func Do(f *syntax.File, a Action) (*syntax.File, error) {
	if problem := f.Format().Problem(); problem != "" && a.Do != "clear" {
		return nil, errors.New(problem)
	}
	d := open(f)
	switch a.Do {
	case "clear":
		return syntax.Parse("User-agent: *\nDisallow:\n"), nil
	case "fix":
		return f.Apply(a.Edits...), nil
	case "tidy":
		return f.Tidy(), nil
	case "preset":
		return d.setPreset(a.Value, a.On)
	case "add-group":
		return d.addGroup(a.Value)
	case "set-sitemap":
		return d.setSitemap(a.Line, a.Value)
	}
	i := syntax.GroupOf(d.groups, a.Line)
	if i < 0 || a.Line > f.Len() {
		return nil, errStale
	}
	switch g := d.groups[i]; a.Do {
	case "remove-group":
		return d.Apply(d.removeGroup(g)...), nil
	case "move-group":
		return d.moveGroup(i, a.On), nil
	case "add-agent":
		return d.addAgent(g, a.Value)
	case "remove-agent":
		if len(g.Agents) == 1 || !slices.Contains(g.Agents, a.Line) {
			return nil, errStale
		}
		return d.Apply(syntax.Delete(a.Line)), nil
	case "add-rule":
		return d.addRule(g, a)
	case "set-rule", "set-allow", "remove-rule":
		return d.changeRule(g, a)
	case "set-delay":
		return d.setDelay(g, a.Value)
	case "inherit":
		return d.setInherit(g, a.On), nil
	}
	return nil, fmt.Errorf("unknown action %q", a.Do)
}

func (d *document) addAgent(g syntax.Group, name string) (*syntax.File, error) {
	name, err := compose.Agent(name)
	if err != nil || slices.ContainsFunc(g.Agents, func(n int) bool { return strings.EqualFold(d.Line(n).Value, name) }) {
		return d.File, err
	}
	return d.Apply(syntax.InsertAfter(g.Agents[len(g.Agents)-1], syntax.Record("User-agent", name))), nil
}

func (d *document) addRule(g syntax.Group, a Action) (*syntax.File, error) {
	rules, err := compose.Intent(a.On, a.Kind, a.Value)
	if err != nil {
		return nil, err
	}
	if a.Kind == compose.FileType || a.Kind == compose.Param {
		rules = append(rules, compose.Reinforce(rules, compose.RulesOn(d.File, g.Rules))...)
	}
	return d.keepInheriting(d.appendRules(g, rules)...), nil
}

// appendRules adds those of the rules that a group lacks. They take the place of an empty last rule.
func (d *document) appendRules(g syntax.Group, rules []compose.Rule) []syntax.Edit {
	held := d.firstLines(g)
	lines := compose.Lines(slices.DeleteFunc(slices.Clone(rules), func(r compose.Rule) bool { return r.Pattern != "" && held[r] > 0 }))
	last := d.Line(g.Last())
	switch {
	case len(lines) == 0:
		return nil
	case last.Kind.IsRule() && last.Value == "" && last.Comment == "":
		return []syntax.Edit{syntax.Replace(last.Number, lines...)}
	}
	return []syntax.Edit{syntax.InsertAfter(last.Number, lines...)}
}

func (d *document) changeRule(g syntax.Group, a Action) (*syntax.File, error) {
	l := d.Line(a.Line)
	switch {
	case !l.Kind.IsRule():
		return nil, errStale
	case a.Do == "remove-rule":
		return d.keepInheriting(prove.Remove(d.File, a.Line, len(g.Rules) == 1)), nil
	case a.Do == "set-allow":
		key := map[bool]string{true: "Allow", false: "Disallow"}[a.On]
		return d.keepInheriting(syntax.Replace(a.Line, l.WithKey(key))), nil
	}
	pattern, err := compose.Pattern(a.Value)
	if err != nil {
		return nil, err
	}
	return d.keepInheriting(syntax.Replace(a.Line, l.WithValue(pattern))), nil
}

func (d *document) setDelay(g syntax.Group, value string) (*syntax.File, error) {
	lines := d.find(syntax.CrawlDelay, g.Start(), g.End)
	if strings.TrimSpace(value) == "" {
		return d.Apply(deletions(lines)...), nil
	}
	value, err := compose.Delay(value)
	switch {
	case err != nil:
		return nil, err
	case len(lines) > 0:
		return d.Apply(syntax.Replace(lines[0], d.Line(lines[0]).WithValue(value))), nil
	}
	return d.Apply(syntax.InsertAfter(g.Last(), syntax.Record("Crawl-delay", value))), nil
}

func deletions(lines []int) (edits []syntax.Edit) {
	for _, n := range lines {
		edits = append(edits, syntax.Delete(n))
	}
	return edits
}

// setSitemap changes the sitemap on line n, or for line 0 adds one at the end. An empty value removes it.
func (d *document) setSitemap(n int, value string) (*syntax.File, error) {
	if n < 0 || n > d.Len() || n > 0 && d.Line(n).Kind != syntax.Sitemap {
		return nil, errStale
	}
	if strings.TrimSpace(value) == "" {
		if n > 1 && n == d.Len() && d.Line(n-1).IsBlank() {
			return d.Apply(deletions([]int{n - 1, n})...), nil
		}
		return d.Apply(syntax.Delete(n)), nil
	}
	address, err := compose.Sitemap(value)
	if err != nil {
		return nil, err
	}
	if n > 0 {
		return d.Apply(syntax.Replace(n, d.Line(n).WithValue(address))), nil
	}
	lines := []string{syntax.Record("Sitemap", address)}
	if last := d.Len(); last > 0 && !d.Line(last).IsBlank() && d.Line(last).Kind != syntax.Sitemap {
		lines = slices.Insert(lines, 0, "")
	}
	return d.Apply(syntax.InsertAfter(d.Len(), lines...)), nil
}
