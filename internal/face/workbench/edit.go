package workbench

import (
	"context"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// edited is a form.Outcome as the page takes it.
type edited struct {
	// The new text is the old with Insert in the place of all but its first Head and last Tail UTF-16 units.
	Head   int    `json:"head"`
	Tail   int    `json:"tail"`
	Insert string `json:"insert"`

	Kept       [][3]int `json:"kept"` // runs of lines that were there before: new line, old line, count
	Line       int      `json:"line"`
	Note       string   `json:"note"`
	Question   string   `json:"question"`
	Objections []string `json:"objections"` // what the question is about
}

func act(ctx context.Context, f *syntax.File, agent match.Agent, action form.Action) (*syntax.File, *edited, error) {
	action.Value = fromPage(action.Value)
	o, err := form.Do(f, agent, newBudget(ctx), action)
	if err != nil {
		return nil, nil, err
	}
	e := &edited{Kept: runs(o.Origins), Line: o.Line, Note: o.Note, Question: o.Question, Objections: append([]string{}, o.Objections...)}
	e.Head, e.Tail, e.Insert = splice(ToPage(f.String()), ToPage(o.File.String()))
	return o.File, e, nil
}

// splice finds the part of a text that has changed, so that a keystroke's answer need not repeat a long file.
func splice(before, after string) (head, tail int, insert string) {
	shorter := min(len(before), len(after))
	for head < shorter && before[head] == after[head] {
		head++
	}
	for head < len(after) && !utf8.RuneStart(after[head]) {
		head--
	}
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(after[len(after)-tail]) {
		tail--
	}
	return syntax.Measure(after[:head]).Units, syntax.Measure(after[len(after)-tail:]).Units, after[head : len(after)-tail]
}

func runs(origins []int) [][3]int {
	all := [][3]int{}
	for i, origin := range origins {
		switch {
		case origin == 0:
		case i > 0 && origins[i-1] > 0 && origins[i-1]+1 == origin:
			all[len(all)-1][2]++
		default:
			all = append(all, [3]int{i + 1, origin, 1})
		}
	}
	return all
}
