//go:build !wasm || data

package workbench

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
)

type tryRuleParams struct {
	dataParams
	Start       string // the text that an edit starts from, which lacks the example's rules
	Kind, Value string // as in the form's add-rule
	On          bool
}

// trial is what the form's add-rule would do to the data.
type trial struct {
	Line     int            `json:"line"`     // of the group that the tested crawler follows
	NewGroup string         `json:"newGroup"` // the name that needs a group first, if it follows none
	Remove   int            `json:"remove"`   // a line to take out instead, or 0
	Group    string         `json:"group"`    // the crawlers that the group names
	Closes   inventory.Sums `json:"closes"`
	Opens    inventory.Sums `json:"opens"`
	Heaviest string         `json:"heaviest"` // of the URLs that flip as asked
	Note     string         `json:"note"`
}

func tryRule(ctx context.Context, s survey, p tryRuleParams) (trial, error) {
	var t trial
	f, err := parse(p.Start)
	if err != nil {
		return t, err
	}
	line, names := followedGroup(f, s.Matcher.Agent)
	if line == 0 {
		t.NewGroup = match.Star
		if s.Matcher.Agent.Crawler != nil && s.Matcher.Agent.Crawler.IgnoresStar {
			t.NewGroup = s.Matcher.Agent.Token
		}
		if f, _, err = act(ctx, f, s.Matcher.Agent, form.Action{Do: "add-group", Value: t.NewGroup}); err != nil {
			return t, err
		}
		line, names = followedGroup(f, s.Matcher.Agent)
	}
	after, e, err := act(ctx, f, s.Matcher.Agent, form.Action{Do: "add-rule", Line: line, Kind: p.Kind, Value: p.Value, On: p.On, Confirmed: true})
	if err != nil {
		return t, err
	}
	cost := s.Cost(match.New(after, s.Matcher.Agent), 1)
	t.Line, t.Group = line, prose.List(names, 3)
	if e.Note != "" {
		t.Note = "On the changed copy: " + e.Note // its lines are not yet those of the file
	}
	t.Closes, t.Opens = cost.Closes.Sums, cost.Opens.Sums
	if n := ownDisallow(f, s.Matcher.Agent, p); n > 0 {
		without, _, err := act(ctx, f, s.Matcher.Agent, form.Action{Do: "remove-rule", Line: n})
		if err == nil && match.New(without, s.Matcher.Agent).Allowed(fromPage(p.Value)) {
			cost = s.Cost(match.New(without, s.Matcher.Agent), 1)
			t.Closes, t.Opens = cost.Closes.Sums, cost.Opens.Sums
			t.Remove, t.Note = n, fmt.Sprintf("This removes line %d.", n)
		}
	}
	examples := cost.Closes.Examples
	if p.On {
		examples = cost.Opens.Examples
	}
	if len(examples) > 0 {
		t.Heaviest = prose.Short(examples[0].Path)
	}
	return t, nil
}

// ownDisallow returns the line that closes just the folder to be opened, or 0.
// An Allow beside it would only contradict it.
func ownDisallow(f *syntax.File, agent match.Agent, p tryRuleParams) int {
	folder := fromPage(p.Value)
	if !p.On || p.Kind != compose.Folder {
		return 0
	}
	v := match.New(f, agent).Decide(folder)
	if v.Allowed || v.Line == 0 {
		return 0
	}
	if _, pattern := f.Read(v.Line, agent.Dialect.Parser()); pattern != folder {
		return 0
	}
	return v.Line
}

// followedGroup finds the first line and the names of a group that a crawler follows, or gives 0.
// Of several it takes the one with the fewest names, so that a new rule reaches the fewest others.
func followedGroup(f *syntax.File, agent match.Agent) (line int, names []string) {
	m := match.New(f, agent)
	if m.Group == "" {
		return 0, nil
	}
	isFollowed := func(name string) bool {
		return strings.EqualFold(name, m.Group) || strings.EqualFold(syntax.Token(name), m.Group)
	}
	parser := m.Agent.Dialect.Parser()
	for _, g := range f.Groups(parser) {
		var own []string
		for _, n := range g.Agents {
			_, name := f.Read(n, parser)
			own = append(own, name)
		}
		if slices.ContainsFunc(own, isFollowed) && (line == 0 || len(own) < len(names)) {
			line, names = g.Start(), own
		}
	}
	return line, names
}
