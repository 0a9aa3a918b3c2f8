//go:build !wasm || data

package workbench

import (
	"context"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/face/handout"
	"github.com/robotsmith/robotsmith/internal/job"
)

// diff also weighs the change by the data, which may be nil. It keeps so many examples of its URLs for each effect.
func (p changesParams) diff(ctx context.Context, data *job.Gathered, examples int) (*job.DiffResult, error) {
	r, err := p.comparison()
	if err != nil {
		return nil, err
	}
	r.Gathered, r.Examples = data, examples
	return job.Diff(ctx, r, nil)
}

type mapReportParams struct {
	wasteParams
	Before *string // the file to compare with, if it is a site's
}

// mapReport holds the map, and with it the proposals that are ticked and the change, where there are any.
func mapReport(ctx context.Context, s survey, p mapReportParams) (string, error) {
	mapped := handout.Mapped{MapResult: s.MapResult}
	if len(p.Taken) > 0 {
		waste, err := findWaste(ctx, s, p.wasteParams)
		if err != nil {
			return "", err
		}
		for _, o := range append(waste.Proposals, waste.HeldBack...) {
			if o.State.Written {
				mapped.Taken = append(mapped.Taken, handout.Proposal{Rules: o.Rules, Evidence: o.Evidence, Effect: o.Effect, Held: o.Held})
			}
		}
	}
	var err error
	if p.Before != nil && *p.Before != p.Text {
		const examples = 100
		if mapped.Change, err = (changesParams{subject: p.subject, Before: *p.Before}).diff(ctx, s.Gathered, examples); err != nil {
			return "", err
		}
	}
	var report strings.Builder
	err = handout.Map(&report, mapped)
	return report.String(), err
}

func changesReport(ctx context.Context, p changesParams) (string, error) {
	d, err := p.diff(ctx, nil, 0)
	if err != nil {
		return "", err
	}
	d.Request.Old.Name = p.BeforeName
	var report strings.Builder
	err = handout.Diff(&report, d)
	return report.String(), err
}

type siteChangesParams struct {
	dataParams
	Before string
	Most   int // changes to give of each effect, and pages of each loss
}

// siteChanges is changes, with what they do to the pages and the weights of the data.
func siteChanges(ctx context.Context, s survey, p siteChangesParams) (changesResult, error) {
	d, err := changesParams{subject: p.subject, Before: p.Before}.diff(ctx, s.Gathered, 0)
	if err != nil {
		return changesResult{}, err
	}
	result := newChangesResult(d, p.Most)
	if cost := d.CostSummary(); cost != "" {
		result.Summary = append(result.Summary, cost)
	}
	for _, l := range d.Losses {
		result.Losses = append(result.Losses, newLoss(d, l, p.Most))
	}
	return result, nil
}

func newLoss(d *job.DiffResult, l job.Loss, most int) loss {
	shown := loss{Sentence: l.Sentence, Whom: prose.Agents(l.Agents), Agent: l.Agents[0], Pages: []harmedPage{}, More: max(0, len(l.Pages)-most)}
	for _, lack := range l.Pages[:len(l.Pages)-shown.More] {
		page := harmedPage{d.Crawl.PathOf(lack.Page), []string{}}
		for _, need := range lack.Needs {
			page.Needs = append(page.Needs, d.Crawl.PathOf(need))
		}
		shown.Pages = append(shown.Pages, page)
	}
	return shown
}
