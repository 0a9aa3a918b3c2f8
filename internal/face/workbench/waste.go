//go:build !wasm || data

package workbench

import (
	"context"
	"fmt"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

type wasteResult struct {
	Proposals []proposal `json:"proposals"`
	Note      string     `json:"note"`
	Ledger    ledger     `json:"ledger"`
}

// proposal is a folder or a parameter to close with the form's add-rule.
type proposal struct {
	Kind     string `json:"kind"`
	Value    string `json:"value"`
	URLs     int    `json:"urls"`
	Requests int    `json:"requests"`
	Example  string `json:"example"`
}

// findWaste keeps every URL of the lists and sitemaps, whatever its weight.
func findWaste(ctx context.Context, s survey, _ dataParams) (wasteResult, error) {
	const most = 5
	r := wasteResult{Proposals: []proposal{}, Ledger: pageLedger(&s.Ledger)}
	if len(s.sources.Lists) == 0 && s.sources.Extra.IsEmpty() {
		r.Note = "Add a sitemap or a list of the pages that must stay open, to see which rules would save crawlers' requests."
		return r, nil
	}
	result, err := suggest.Run(ctx, suggest.Request{Robots: s.Robots, Sources: s.sources, Most: most})
	if err != nil {
		return r, err
	}
	r.Ledger = pageLedger(&result.Ledger)
	if result.Plan == nil {
		r.Note = "Nothing is proposed, since a rule might close a URL that was not seen. " + r.Ledger.Gaps[0].String()
		return r, nil
	}
	for _, p := range result.Proposals {
		r.Proposals = append(r.Proposals, proposal{p.Kind, ToPage(p.Value), p.URLs, p.Requests, prose.Short(p.Example)})
	}
	if len(r.Proposals) == 0 {
		r.Note = "No open folder or parameter takes requests and is safe to close."
		return r, err
	}
	r.Note = fmt.Sprintf("These hold no URL of your lists or sitemaps. Each saving counts all crawlers, and comes on top of those above it; a rule goes only into the group that %s follows. %s",
		s.Matcher.Agent.Token, suggest.Hidden)
	return r, err
}
