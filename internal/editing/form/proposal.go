package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Proposal is something that a box offers to close to all crawlers. Plain rules have no marks,
// so whoever ticks the box keeps this value, which knows the lines that were there before.
type Proposal struct {
	edit.Closing
	Held      string  // why it is not recommended, or ""
	Own       []Entry // what the file held of it already, which unticking leaves
	AddsGroup bool    // the file had no group for *
}

// Entry is a rule, or the title of an intention, in the group of one crawler.
type Entry struct{ Agent, Text string }

// Propose returns the proposal to close something in a file.
func Propose(f *syntax.File, budget *prove.Budget, c edit.Closing, held string) Proposal {
	p := Proposal{Closing: c, Held: held, AddsGroup: !slices.Contains(f.Values(syntax.Agent), match.Star)}
	for _, l := range p.written(edit.New(f, policy.Presets(), budget)) {
		p.Own = append(p.Own, l.entries...)
	}
	return p
}

// Switch returns how the proposal stands in a file.
func (p Proposal) Switch(f *syntax.File, budget *prove.Budget) edit.Switch {
	e, closings := edit.New(f, policy.Presets(), budget), []edit.Closing{p.Closing}
	s := edit.Switch{Written: len(p.written(e)) > 0, Lines: []int{}}
	notes := e.InTheWay(nil, closings)
	s.On = len(notes) == 0 && e.Close(nil, closings) == nil && e.File().String() == f.String()
	if s.Written && !s.On {
		s.Note = "Some crawlers lack these rules. Turn this off and on to write them again."
		if len(notes) > 0 {
			s.Note = strings.Join(notes, " ")
		}
	}
	return s
}

// Without returns a file as it would be with some proposals unticked.
func Without(f *syntax.File, budget *prove.Budget, proposals []Proposal) (*syntax.File, error) {
	e := edit.New(f, policy.Presets(), budget)
	for _, p := range proposals {
		if err := p.takeBack(e); err != nil {
			return nil, err
		}
	}
	return e.File(), nil
}

// setProposal promises to close what a proposal names, or to open no more than that.
func (a Action) setProposal(e *edit.Editor) (*promise, error) {
	p := a.Proposal
	if p == nil {
		return nil, errors.New("the action names no proposal")
	}
	promised := &promise{isShown: true}
	var closed, exceptions []string
	for _, r := range p.Rules {
		if r.Allow {
			exceptions = append(exceptions, r.Pattern)
		} else {
			closed, promised.claims = append(closed, r.Pattern), append(promised.claims, gate.Claim{Pattern: r.Pattern, Opens: !a.On})
		}
	}
	if !a.On {
		return promised, p.takeBack(e)
	}
	if p.Held != "" {
		promised.objections = []string{p.Held}
	}
	closings := []edit.Closing{p.Closing}
	if err := e.Close(nil, closings); err != nil {
		return nil, err
	}
	// The editor proves that it holds, and excuses an Allow for one file, such as admin-ajax.php. The gate words what does not.
	if len(e.InTheWay(nil, closings)) > 0 {
		for _, pattern := range closed {
			promised.claims = append(promised.claims, gate.Claim{Crawlers: edit.Crawlers(e.File()), Pattern: pattern, Must: true, Except: exceptions})
		}
	}
	return promised, nil
}

// takeBack removes what ticking wrote. Each removal moves the other lines, so they are looked for again.
func (p Proposal) takeBack(e *edit.Editor) error {
	written := len(p.written(e))
	for range written {
		left := p.written(e)
		if len(left) == 0 {
			break
		}
		remove := e.RemoveRule
		if left[0].isIntent {
			remove = e.RemoveIntent
		}
		if err := remove(left[0].number); err != nil {
			return err
		}
	}
	if n := emptySharedGroup(e); n > 0 && written > 0 && p.AddsGroup {
		return e.RemoveGroup(n)
	}
	return nil
}

// emptySharedGroup returns the line of a group for * that holds nothing but an empty rule, or 0.
func emptySharedGroup(e *edit.Editor) int {
	f := e.File()
	for _, g := range f.Groups(syntax.Standard) {
		var text []string
		for n := g.Start(); n < g.End; n++ {
			if l := f.Line(n); l.Kind != syntax.Empty && l.Kind != syntax.Sitemap {
				text = append(text, f.Text(n))
			}
		}
		if slices.Equal(text, []string{"User-agent: *", "Disallow:"}) {
			return g.Start()
		}
	}
	return 0
}

// written returns the lines that are the proposal's, and were not there before it.
func (p Proposal) written(e *edit.Editor) []removable {
	alone := edit.New(syntax.Parse(""), nil, prove.NewBudget(prove.DefaultSteps))
	if alone.Close(nil, []edit.Closing{p.Closing}) != nil {
		return nil
	}
	wanted := removables(alone)
	return slices.DeleteFunc(removables(e), func(l removable) bool {
		return !slices.ContainsFunc(wanted, func(w removable) bool { return w.entries[0].Text == l.entries[0].Text }) ||
			slices.ContainsFunc(l.entries, func(entry Entry) bool { return slices.Contains(p.Own, entry) })
	})
}

// removable is a rule that no mark wrote, or the opening mark of an intention.
type removable struct {
	number   int
	isIntent bool
	entries  []Entry // one for each crawler of its group
}

func removables(e *edit.Editor) (all []removable) {
	f := e.File()
	for _, o := range e.Outlines() {
		add := func(number int, isIntent bool, text string) {
			l := removable{number: number, isIntent: isIntent}
			for _, n := range o.Agents {
				l.entries = append(l.entries, Entry{field(f, n).Value, text})
			}
			all = append(all, l)
		}
		for _, n := range o.Rules {
			if kind, value := f.Read(n, syntax.Standard); value != "" && !slices.Contains(o.PresetRules, n) {
				add(n, false, syntax.Record(kind.Key(), value))
			}
		}
		for _, intent := range o.Intents {
			add(intent.Line, true, intent.Title)
		}
	}
	return all
}
