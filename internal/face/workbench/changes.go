package workbench

import (
	"context"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/job"
)

type changesParams struct {
	subject
	Before     string
	BeforeName string // what a report calls that file
	Most       int    // changes to give of each effect
}

type changesResult struct {
	Effects []effect `json:"effects"`
	Summary []string `json:"summary"`
	Notes   []string `json:"notes"`
	Losses  []loss   `json:"losses"` // that a crawl shows
	Ledger  ledger   `json:"ledger"`
}

// loss is pages that stay allowed, and are cut off or lose something that they need.
type loss struct {
	Sentence string       `json:"sentence"`
	Whom     string       `json:"whom"`
	Agent    string       `json:"agent"` // one of those, to test with
	Pages    []harmedPage `json:"pages"`
	More     int          `json:"more"` // pages left out
}

type harmedPage struct {
	Path  string   `json:"path"`
	Needs []string `json:"needs"`
}

type effect struct {
	Heading string   `json:"heading"`
	Agents  []string `json:"agents"`
	Gains   bool     `json:"gains"`
	Shared  string   `json:"shared"` // stands for changes that an earlier effect lists, or ""
	Changes []change `json:"changes"`
	More    int      `json:"more"` // changes left out
}

type change struct {
	Scope  string   `json:"scope"`
	Also   []string `json:"also"`
	Except []string `json:"except"`
	Places []place  `json:"places"` // several, if the crawlers have a group each
	URL    string   `json:"url"`
}

// place is the line of a rule that was added or removed.
type place struct {
	Line int    `json:"line"`
	Old  string `json:"old"` // the line's text, if it is in the old file
}

func places(e prove.Effect, i int, before *syntax.File) []place {
	var all []place
	seen := map[place]bool{}
	for _, changes := range e.Changes {
		p := place{Line: changes[i].Line()}
		if changes[i].Removed {
			p.Old = changes[i].Before.Rule(before)
		}
		if !seen[p] {
			seen[p], all = true, append(all, p)
		}
	}
	return all
}

// comparison asks about every crawler.
func (p changesParams) comparison() (job.DiffRequest, error) {
	after, d, err := p.open()
	if err != nil {
		return job.DiffRequest{}, err
	}
	before, err := parse(p.Before)
	return job.DiffRequest{Old: job.Robots{File: before}, New: job.Robots{File: after}, View: job.View{Dialect: d}, Records: true, Steps: pageSteps}, err
}

func changes(ctx context.Context, p changesParams) (changesResult, error) {
	r, err := p.comparison()
	if err != nil {
		return changesResult{}, err
	}
	d, err := job.Compare(ctx, r)
	if err != nil {
		return changesResult{}, err
	}
	return newChangesResult(d, p.Most), nil
}

func newChangesResult(d *job.DiffResult, most int) changesResult {
	result := changesResult{[]effect{}, append([]string{}, d.Summary()...), changelog.Notes(d.Comparison), []loss{}, pageLedger(&d.Ledger)}
	for _, e := range changelog.Sections(d.Comparison) {
		all := e.Changes[0]
		shown := effect{Heading: changelog.Heading(e.Effect), Shared: e.Shared, Changes: []change{}, Agents: e.Agents, Gains: e.Gains, More: max(0, len(all)-max(most, 1))}
		for i, c := range all[:len(all)-shown.More] {
			shown.Changes = append(shown.Changes, change{changelog.Scope(c.Pattern), changelog.Scopes(c.Also), changelog.Scopes(c.Except), places(e.Effect, i, d.Request.Old.File), c.URL})
		}
		result.Effects = append(result.Effects, shown)
	}
	return result
}
