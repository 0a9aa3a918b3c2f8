package report

import (
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

// Proposals writes each proposal's rules under a comment on what they close, fit to paste into a group.
func (w *Writer) Proposals(plan *suggest.Plan) {
	written := map[compose.Rule]bool{}
	for _, p := range plan.Proposals {
		what := "Closes " + prose.Count(p.URLs, "URL")
		if p.Requests > 0 {
			what = fmt.Sprintf("Saves %s for %s", prose.Count(p.Requests, "request"), prose.Count(p.URLs, "URL"))
		}
		w.Say("# %s, such as %s", what, prose.Short(p.Example))
		for _, r := range p.Rules {
			if !written[r] {
				written[r] = true
				w.Say("%s", r.String())
			}
		}
	}
}

// ProposalsJSON writes an object for each proposal. Its rule is the first of its rules.
func (w *Writer) ProposalsJSON(plan *suggest.Plan) {
	for _, p := range plan.Proposals {
		w.SayJSON(struct {
			Rule     string   `json:"rule"`
			Rules    []string `json:"rules"`
			Kind     string   `json:"kind,omitempty"`
			Value    string   `json:"value,omitempty"`
			URLs     int      `json:"urls"`
			Requests int      `json:"requests"`
			URL      string   `json:"url"`
		}{p.Rules[0].String(), compose.Lines(p.Rules), p.Kind, p.Value, p.URLs, p.Requests, p.Example})
	}
}

// PlanNotes names the URLs that do not come out as asked, and the lines in the way.
func (w *Writer) PlanNotes(plan *suggest.Plan) {
	const most = 100
	for _, url := range plan.Both[:min(len(plan.Both), most)] {
		w.Say("%s is in both lists, so it is kept.", url)
	}
	if len(plan.Both) > most {
		w.Say("In both lists: %s in all.", prose.Count(len(plan.Both), "URL"))
	}
	for _, m := range plan.Misses[:min(len(plan.Misses), most)] {
		w.miss(plan, m)
	}
	if len(plan.Misses) > most {
		w.Say("Not as asked: %s in all.", prose.Count(len(plan.Misses), "URL"))
	}
	for _, note := range slices.Concat(plan.Objections, plan.Notes) {
		w.Say("%s", note)
	}
	if len(plan.Notes) > 0 || len(plan.Misses) > 0 {
		w.Say("Line numbers are those of the file with the new rules.")
	}
	if len(plan.Proposals) == 0 {
		w.Say("There is no rule to add.")
	} else {
		w.Say("%s", suggest.Hidden)
	}
}

func (w *Writer) miss(plan *suggest.Plan, m suggest.Miss) {
	state := "is kept, but stays closed"
	if m.Allowed {
		state = "stays open"
	} else if m.IsNew {
		state = "is kept, but would close"
	}
	if m.Agent != match.Star {
		state += " to " + m.Agent
	}
	if m.Line == 0 {
		w.Say("%s %s: no rule for it alone closes it in both dialects.", m.URL, state)
	} else {
		w.Say("%s %s, by line %d (%s).", m.URL, state, m.Line, m.Rule(plan.File))
	}
}
