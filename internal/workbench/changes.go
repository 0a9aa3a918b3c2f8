package workbench

import (
	"github.com/robotsmith/robotsmith/internal/prose"
)

type changesParams struct {
	subject
	Before string
}

type changesResult struct {
	Effects   []effect `json:"effects"`
	Undecided string   `json:"undecided"` // for which crawlers, or ""
	Notes     []string `json:"notes"`
}

type effect struct {
	Heading string   `json:"heading"`
	Agent   string   `json:"agent"` // one to test the examples with
	Gains   bool     `json:"gains"`
	Changes []change `json:"changes"`
	More    int      `json:"more"` // changes left out
}

type change struct {
	Scope string `json:"scope"`
	Where string `json:"where"`
	URL   string `json:"url"`
}

func changes(p changesParams) (changesResult, error) {
	const mostChanges = 20
	result := changesResult{Effects: []effect{}}
	after, d, err := p.open()
	if err != nil {
		return result, err
	}
	before, err := parse(p.Before)
	if err != nil {
		return result, err
	}
	c := newBudget().Compare(before, after, nil, d)
	result.Undecided, result.Notes = prose.Agents(c.Undecided), append([]string{}, c.Notes...)
	for _, e := range c.Effects {
		all := e.Changes[0]
		shown := effect{Heading: e.Heading(), Agent: e.Agents[0], Gains: e.Gains, More: max(0, len(all)-mostChanges)}
		for i, c := range all[:len(all)-shown.More] {
			shown.Changes = append(shown.Changes, change{prose.Short(c.Scope()), e.Where(i), c.URL})
		}
		result.Effects = append(result.Effects, shown)
	}
	return result, nil
}
