package report

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weigh"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

// Proposals writes each proposal's rules under a comment on what they close and why, fit to paste into a group.
func (w *Writer) Proposals(plan *suggest.Plan) {
	written := map[compose.Rule]bool{}
	for _, p := range plan.Proposals {
		effect := p.Effect(plan.Unit)
		w.Say("# %s, such as %s", strings.ToUpper(effect[:1])+effect[1:], prose.Short(p.Example))
		w.Say("# %s", p.Evidence)
		if p.Held != "" {
			w.Say("# Accepted, though it was held back. %s", p.Held)
		}
		for _, r := range p.Rules {
			if !written[r] {
				written[r] = true
				w.Say("%s", r.String())
			}
		}
	}
}

type proposalRow struct {
	Rule         string   `json:"rule"` // the first of its rules
	Rules        []string `json:"rules"`
	Kind         string   `json:"kind,omitempty"`
	Value        string   `json:"value,omitempty"`
	URLs         int      `json:"urls"`
	Requests     int      `json:"requests"`
	AtLeast      bool     `json:"at_least,omitempty"`
	URLsAtLeast  bool     `json:"urls_at_least,omitempty"`
	URL          string   `json:"url"`
	Evidence     string   `json:"evidence"`
	Loses        float64  `json:"loses"`
	LosesPercent float64  `json:"loses_percent"`
	LosesURLs    int      `json:"loses_urls"`
	CutsOff      float64  `json:"cuts_off"`
	CutsOffURLs  int      `json:"cuts_off_urls"`
	Held         string   `json:"held,omitempty"`
	Accepted     string   `json:"accepted_despite,omitempty"`
}

// ProposalsJSON writes an object for each proposal, and if asked for each that was held back.
func (w *Writer) ProposalsJSON(plan *suggest.Plan, withHeldBack bool) {
	say := func(p suggest.Proposal, held, accepted string) {
		w.SayJSON(proposalRow{
			p.Rules[0].String(), compose.Lines(p.Rules), p.Kind, p.Value, p.URLs, p.Requests, p.AtLeast, p.URLsAtLeast, p.Example, p.Evidence,
			weigh.Rounded(p.Loses.Weight), weigh.Rounded(p.Loses.Share), p.Loses.URLs,
			weigh.Rounded(p.CutsOff.Weight), p.CutsOff.URLs, held, accepted,
		})
	}
	for _, p := range plan.Proposals {
		say(p, "", p.Held)
	}
	if withHeldBack {
		for _, p := range plan.HeldBack {
			say(p, p.Held, "")
		}
	}
}

// PlanNotes names what was held back, the URLs that do not come out as asked, and the lines in the way.
func (w *Writer) PlanNotes(plan *suggest.Plan) {
	if len(plan.HeldBack) > 0 {
		w.Say("Held back (--accept NAME writes one anyway):")
	}
	for _, p := range plan.HeldBack {
		w.Say("  %s %s. %s", p.Value, p.Effect(plan.Unit), p.Held)
	}
	if plan.Seen != "" {
		w.Say("%s", plan.Seen)
	}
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
	}
	for _, caution := range plan.Cautions() {
		w.Say("%s", caution)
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
