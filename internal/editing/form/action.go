package form

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Action is one thing that the user does in the form.
type Action struct {
	Do        string `json:"do"`
	Line      int    `json:"line"` // of the field, or of any line in the group
	Value     string `json:"value"`
	Kind      string `json:"kind"`      // of intention; to leave a crawler out, the preset; for a URL, whom it is for; for a fix, its check
	On        bool   `json:"on"`        // Allow for a rule; on for a switch; down for a move
	Confirmed bool   `json:"confirmed"` // the user has said yes to its question

	Proposal *Proposal `json:"proposal"` // to tick or untick
}

// Outcome is what an action did.
type Outcome struct {
	File    *syntax.File
	Origins []int  // for each line, the one that it was before, or 0
	Line    int    // the one that it wrote or changed, or 0
	Note    string // what the user should know
	// If Question is not "", nothing was done: ask it, with the objections, and on yes confirm the action.
	Question   string
	Objections []string
}

// promise is what a click says that it does to verdicts. Typing makes none, and is not gated.
type promise struct {
	claims       []gate.Claim
	objections   []string // what is wrong with it apart from its verdicts
	keepsRecords bool     // no delay, signal or sitemap changes either
	isShown      bool     // by a box or a card, so that it needs no note
}

// Do carries out an action. One that makes a promise must pass the gate, or be confirmed, and
// its note is then read from the proof. agent is the crawler under test.
func Do(f *syntax.File, agent match.Agent, budget *prove.Budget, a Action) (Outcome, error) {
	e := edit.New(f, policy.Presets(), budget)
	unchanged, defeated := Outcome{File: f, Origins: e.Origins(), Question: a.question()}, e.Defeated()
	if unchanged.Question != "" {
		return unchanged, nil
	}
	promised, err := a.apply(e, agent, budget)
	if err == nil {
		err = a.checkSize(e, len(f.String()))
	}
	if err != nil {
		return Outcome{}, err
	}
	o := Outcome{File: e.File(), Origins: e.Origins(), Line: e.Line, Note: e.Note}
	if promised != nil {
		j := gate.Check(budget, f, o.File, promised.claims...)
		if promised.keepsRecords {
			promised.objections = append(promised.objections, j.RecordObjections()...)
		}
		objections := append(j.Objections, promised.objections...)
		switch {
		case len(objections) > 0 && len(j.Effects)+len(j.Undecided)+len(promised.objections) == 0:
			unchanged.Note = "Nothing was changed. " + strings.Join(objections, " ")
			return unchanged, nil
		case len(objections) > 0 && !a.Confirmed:
			unchanged.Question, unchanged.Objections = "This would not do just what it says, so nothing has been changed yet.", objections
			return unchanged, nil
		case len(objections) > 0 || len(j.Effects) > 0 && !promised.isShown:
			o.Note = strings.TrimSpace(j.Words() + " " + o.Note)
		}
	}
	now := e.Defeated()
	for _, title := range slices.Sorted(maps.Keys(now)) {
		if defeated[title] == "" && !strings.Contains(o.Note, now[title]) {
			o.Note = strings.TrimSpace(fmt.Sprintf("%s “%s” no longer holds. %s", o.Note, title, now[title]))
		}
	}
	return o, nil
}

// question returns what to ask before an action that does more than it seems to, or "".
func (a Action) question() string {
	if a.Do != "add-rule" || a.Kind != compose.Folder || a.On || a.Confirmed {
		return ""
	}
	if rules, err := compose.Places(a.On, a.Kind, a.Value); err != nil || !slices.ContainsFunc(rules, compose.Rule.ClosesSite) {
		return ""
	}
	return "That folder is the whole site. Close every page to these crawlers?"
}

// checkSize keeps an action from moving rules past the point where Google stops reading.
func (a Action) checkSize(e *edit.Editor, before int) error {
	after := len(e.File().String())
	switch {
	case after <= syntax.GoogleMaxSize || after == before:
	case after > syntax.MaxSize:
		return fmt.Errorf("the file would be %w", syntax.ErrTooLarge)
	case before <= syntax.GoogleMaxSize && a.Do != "keep-in-step":
		return errors.New("this would take the file past the 500 KiB that Google reads, and so open its last rules: shorten the file first")
	default:
		e.Note = strings.TrimSpace(fmt.Sprintf("%s Google reads only the first 500 KiB, which now end in line %d.", e.Note, e.File().FirstLinePastLimit()))
	}
	return nil
}

// apply makes the edit, and returns its promise if it is a click.
func (a Action) apply(e *edit.Editor, agent match.Agent, budget *prove.Budget) (*promise, error) {
	switch a.Do {
	case "clear":
		e.Replace(syntax.Parse("User-agent: *\nDisallow:\n"))
		return nil, nil
	case "keep-in-step":
		e.KeepInStep(syntax.Parse(a.Value))
		return nil, nil
	}
	if problem := e.File().Format().Problem(); problem != "" {
		return nil, errors.New(problem)
	}
	switch a.Do {
	case "tidy":
		return tidy(e, budget)
	case "fix":
		return a.fix(e, budget)
	case "set-place":
		return a.setPlace(e, agent)
	case "close-folders":
		return a.closeFolders(e, agent)
	case "proposal":
		return a.setProposal(e)
	case "set-url":
		return a.setURL(e, agent)
	case "preset", "platform":
		return a.setPreset(e)
	case "update":
		e.Update()
		return listsPromise(false, markedLists(e)...), nil
	case "leave-out":
		return a.leaveOut(e)
	case "move-group":
		return &promise{isShown: true, keepsRecords: true}, e.MoveGroup(a.Line, map[bool]int{true: 1, false: -1}[a.On])
	}
	return nil, a.write(e)
}

// write makes an edit that the form shows as it is made, and that findings and the summary answer.
func (a Action) write(e *edit.Editor) error {
	switch a.Do {
	case "add-group":
		return e.AddGroup(a.Value)
	case "remove-group":
		return e.RemoveGroup(a.Line)
	case "add-agent":
		return e.AddAgent(a.Line, a.Value)
	case "remove-agent":
		return e.RemoveAgent(a.Line)
	case "inherit":
		if a.On {
			return e.Inherit(a.Line)
		}
		return e.StopInheriting(a.Line)
	case "add-rule":
		if a.Kind == compose.Path {
			return e.AddPaths(a.Line, a.On, a.Value)
		}
		return e.AddIntent(a.Line, a.On, a.Kind, a.Value)
	case "set-rule":
		return e.SetPaths(a.Line, a.Value)
	case "set-allow":
		if a.On {
			return e.SetKind(a.Line, syntax.Allow)
		}
		return e.SetKind(a.Line, syntax.Disallow)
	case "remove-rule":
		return e.RemoveRule(a.Line)
	case "remove-intent":
		return e.RemoveIntent(a.Line)
	case "set-delay":
		return e.SetDelay(a.Line, a.Value)
	case "add-sitemap":
		return e.AddSitemaps(a.Value)
	case "set-sitemap":
		return e.SetSitemaps(a.Line, a.Value)
	}
	return fmt.Errorf("unknown action %q", a.Do)
}
