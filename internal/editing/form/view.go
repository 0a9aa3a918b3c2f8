// Package form is the page's form as a view of the file's text. It shows what package
// edit finds there, and hands it the user's actions.
package form

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// View is what the form shows.
type View struct {
	Groups   []Group                `json:"groups"`
	Sitemaps []Field                `json:"sitemaps"`
	Presets  map[string]edit.Switch `json:"presets"`  // of the platforms, only the file's own is proved
	Platform string                 `json:"platform"` // the one whose marks the file holds, or ""
	Marked   bool                   `json:"marked"`   // some lines must be kept in step with the others
}

// Field is the value of one line.
type Field struct {
	Line   int    `json:"line"`
	Value  string `json:"value"`
	Allow  bool   `json:"allow,omitempty"`  // of a rule
	Note   string `json:"note,omitempty"`   // of an agent
	Folder bool   `json:"folder,omitempty"` // a rule of the user's that closes one folder to search, as Googlebot sees it
}

// Group is one group. Line is its first.
type Group struct {
	Line        int           `json:"line"`
	Title       string        `json:"title"` // of the preset that wrote it, or ""
	Agents      []Field       `json:"agents"`
	Rules       []Field       `json:"rules"` // without copies, and without the rules of Intents
	Intents     []edit.Intent `json:"intents"`
	Delay       string        `json:"delay"`
	SharedDelay string        `json:"sharedDelay"`
	DelayNote   string        `json:"delayNote"`
	Inherit     *edit.Switch  `json:"inherit"` // nil where there is nothing to inherit
}

// Show returns the form for a directory's file.
func Show(dir *match.Directory, budget *prove.Budget) View {
	f := dir.File
	e := edit.New(f, policy.Presets(), budget).Using(dir)
	v := View{Groups: []Group{}, Sitemaps: []Field{}, Presets: map[string]edit.Switch{}}
	v.Marked = e.HasMarks()
	for _, p := range policy.Presets() {
		switch {
		case p == e.Platform():
			v.Platform, v.Presets[p.Name] = p.Name, e.Preset(p)
		case p.Kind == edit.Platform:
			v.Presets[p.Name] = edit.Switch{Lines: []int{}}
		case p.Kind != edit.WholeSite:
			v.Presets[p.Name] = e.Preset(p)
		}
	}
	google := dir.For(match.DefaultAgent)
	for _, outline := range e.Outlines() {
		v.Groups = append(v.Groups, show(f, outline, google))
	}
	for n := f.Find(1, syntax.Standard, syntax.Sitemap); n <= f.Len(); n = f.Find(n+1, syntax.Standard, syntax.Sitemap) {
		v.Sitemaps = append(v.Sitemaps, field(f, n))
	}
	return v
}

func show(f *syntax.File, o edit.Outline, google *match.Matcher) Group {
	g := Group{
		Line: o.Agents[0], Title: o.Title, Rules: make([]Field, len(o.Rules)), Intents: o.Intents, Inherit: o.Inherit,
		Delay: field(f, o.Delay).Value, SharedDelay: field(f, o.SharedDelay).Value,
	}
	var names []string
	for _, n := range o.Agents {
		agent := field(f, n)
		if c := crawler.Lookup(agent.Value); c != nil {
			agent.Note = strings.Join(c.Notes(), "; ")
		}
		g.Agents, names = append(g.Agents, agent), append(names, agent.Value)
	}
	isForAll := slices.Contains(names, match.Star)
	for i, n := range o.Rules {
		rule := field(f, n)
		if !rule.Allow && isFolder(rule.Value) && !slices.Contains(o.PresetRules, n) {
			v := google.Decide(rule.Value)
			rule.Folder = !v.Allowed && (isForAll || v.Line == n)
		}
		g.Rules[i] = rule
	}
	g.DelayNote, _ = lint.DelayNote(names)
	return g
}

// isFolder reports whether a pattern matches one folder below the root, and nothing else.
func isFolder(pattern string) bool {
	return len(pattern) > 2 && pattern[0] == '/' && strings.HasSuffix(pattern, "/") && !strings.ContainsAny(pattern, "*$?")
}

// field returns the value of a line, and for line 0 an empty one.
func field(f *syntax.File, n int) Field {
	if n == 0 {
		return Field{}
	}
	kind, value := f.Read(n, syntax.Standard)
	return Field{Line: n, Value: value, Allow: kind == syntax.Allow}
}
