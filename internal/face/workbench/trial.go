//go:build !wasm || data

package workbench

import (
	"context"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
)

// offerParams start the parameters of a call that offers an edit.
type offerParams struct {
	dataParams
	Start string // the text that an edit starts from, which lacks the example's rules
}

type tryRuleParams struct {
	offerParams
	Kind, Value string // a folder or a parameter of the map
	Whom        string // as in the form's set-place
	On          bool
}

// trial is an action of the form, and what its final text would do to the data.
type trial struct {
	Action   placeAction    `json:"action"`
	Closes   inventory.Sums `json:"closes"`
	Opens    inventory.Sums `json:"opens"`
	Heaviest string         `json:"heaviest"` // of the URLs that flip as asked
	Note     string         `json:"note"`
}

// placeAction is what the page must send to make the edit that was tried.
type placeAction struct {
	Do    string `json:"do"`
	Kind  string `json:"kind"`
	Value string `json:"value"`
	On    bool   `json:"on"`
}

// tryRule makes the action on a copy, as if the user had said yes to any question.
func tryRule(ctx context.Context, s survey, p tryRuleParams) (trial, error) {
	f, err := parse(p.Start)
	if err != nil {
		return trial{}, err
	}
	a := form.Place(p.Kind, p.Value, p.Whom, p.On)
	a.Confirmed = true
	after, e, err := act(ctx, f, s.Matcher.Agent, a)
	if err != nil {
		return trial{}, err
	}
	cost := s.Cost(match.NewDirectory(after), 1)
	t := trial{Action: placeAction{a.Do, a.Kind, a.Value, a.On}, Closes: cost.Closes.Sums, Opens: cost.Opens.Sums}
	if e.Note != "" {
		t.Note = "Tried on a copy: " + e.Note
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
