package form

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Proposal is something that a box offers to close to all crawlers but those that ignore *. Plain rules
// have no marks, so whoever ticks the box follows the lines that it writes through later edits.
type Proposal struct {
	edit.Closing
	Held        string // why it is not recommended, or ""
	Lines       []int  // those that this box wrote and nobody has changed, which are all that unticking removes
	AnyBoxLines []int  // the same for all boxes, as the last to leave a group that one of them added removes it
}

// Switch returns how the proposal stands in a file.
func (p Proposal) Switch(f *syntax.File, budget *prove.Budget) edit.Switch {
	e, closings := edit.New(f, policy.Presets(), budget), []edit.Closing{p.Closing}
	s := edit.Switch{Written: len(p.written(e)) > 0, Lines: []int{}}
	notes := e.InTheWay(edit.WasteCrawlers(f), closings)
	s.On = len(notes) == 0 && e.CloseWaste(closings) == nil && e.File().String() == f.String()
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
	before := e.File()
	if err := e.CloseWaste([]edit.Closing{p.Closing}); err != nil {
		return nil, err
	}
	if reached := alsoReached(before, e.File()); len(reached) > 0 {
		promised.objections = append(promised.objections, fmt.Sprintf(
			"The rules would also hold for %s, which the file gives the same rules as other crawlers. Closing a page to a crawler that checks ads can get its ads refused.", prose.List(reached, 3)))
	}
	crawlers := edit.WasteCrawlers(e.File())
	// The editor proves that it holds, and excuses an Allow for one file, such as admin-ajax.php. The gate words what does not.
	if len(e.InTheWay(crawlers, []edit.Closing{p.Closing})) > 0 {
		for _, pattern := range closed {
			promised.claims = append(promised.claims, gate.Claim{Crawlers: crawlers, Pattern: pattern, Must: true, Except: exceptions})
		}
	}
	return promised, nil
}

// alsoReached returns the crawlers that ignore *, but gain rules as they share or repeat another's group.
func alsoReached(before, after *syntax.File) []string {
	was, is := match.NewDirectory(before), match.NewDirectory(after)
	return slices.DeleteFunc(edit.Crawlers(after), func(name string) bool {
		return !edit.IgnoresStar(name) || is.For(name).Len() == was.For(name).Len()
	})
}

// takeBack removes what ticking wrote. Each removal moves the other lines, so they are looked for again.
func (p Proposal) takeBack(e *edit.Editor) error {
	written := len(p.written(e))
	for range written {
		left := p.written(e)
		if len(left) == 0 {
			break
		}
		if err := left[0].remove(e); err != nil {
			return err
		}
	}
	if n := emptySharedGroup(e); n > 0 && written > 0 && isAmong(e, n, p.AnyBoxLines) {
		return e.RemoveGroup(n)
	}
	return nil
}

// isAmong reports whether a line had one of some numbers before the editor's edits.
func isAmong(e *edit.Editor, line int, numbers []int) bool {
	return slices.Contains(numbers, e.Origins()[line-1])
}

// emptySharedGroup returns the line of a group for * that holds nothing but an empty rule, and has no comment above it, or 0.
func emptySharedGroup(e *edit.Editor) int {
	f := e.File()
	for _, g := range f.Groups(syntax.Standard) {
		var text []string
		for n := g.Start(); n < g.End; n++ {
			if l := f.Line(n); l.Kind != syntax.Empty && l.Kind != syntax.Sitemap {
				text = append(text, f.Text(n))
			}
		}
		hasHeading := g.Start() > 1 && strings.HasPrefix(strings.TrimSpace(f.Text(g.Start()-1)), "#")
		if slices.Equal(text, []string{"User-agent: *", "Disallow:"}) && !hasHeading {
			return g.Start()
		}
	}
	return 0
}

// written returns the rules and intentions that the box wrote, and that are as it wrote them.
func (p Proposal) written(e *edit.Editor) []removable {
	return slices.DeleteFunc(removables(e), func(l removable) bool {
		return !isAmong(e, l.number, p.Lines) || l.isIntent && !p.wroteAllOf(e, l)
	})
}

// wroteAllOf reports whether removing an intention would take only the box's lines from its group.
func (p Proposal) wroteAllOf(e *edit.Editor, intent removable) bool {
	f := e.File()
	trial := edit.New(f, policy.Presets(), prove.NewBudget(prove.DefaultSteps))
	if intent.remove(trial) != nil {
		return false
	}
	for n := intent.number; n <= f.Len() && f.Line(n).Kind != syntax.Agent; n++ {
		if f.Line(n).Kind != syntax.Empty && !slices.Contains(trial.Origins(), n) && !isAmong(e, n, p.Lines) {
			return false
		}
	}
	return true
}

// removable is a rule that no mark wrote, or the opening mark of an intention.
type removable struct {
	number   int
	isIntent bool
}

func (l removable) remove(e *edit.Editor) error {
	if l.isIntent {
		return e.RemoveIntent(l.number)
	}
	return e.RemoveRule(l.number)
}

func removables(e *edit.Editor) (all []removable) {
	for _, o := range e.Outlines() {
		for _, n := range o.Rules {
			if _, value := e.File().Read(n, syntax.Standard); value != "" && !slices.Contains(o.PresetRules, n) {
				all = append(all, removable{n, false})
			}
		}
		for _, intent := range o.Intents {
			all = append(all, removable{intent.Line, true})
		}
	}
	return all
}
