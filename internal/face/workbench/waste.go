//go:build !wasm || data

package workbench

import (
	"context"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

type wasteResult struct {
	Proposals []proposal `json:"proposals"`
	Note      string     `json:"note"`
	Ledger    ledger     `json:"ledger"`
}

// proposal is a folder or a parameter to close to all crawlers, and what that alone would do.
type proposal struct {
	Kind    string `json:"kind"`
	Value   string `json:"value"`
	Example string `json:"example"`
	Trial   trial  `json:"trial"`
}

// findWaste keeps every URL of the lists and sitemaps, whatever its weight.
func findWaste(ctx context.Context, s survey, params offerParams) (wasteResult, error) {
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
		t, err := tryRule(ctx, s, tryRuleParams{offerParams: params, Kind: p.Kind, Value: ToPage(p.Value), Whom: form.ForAll})
		if err != nil {
			return r, err
		}
		r.Proposals = append(r.Proposals, proposal{p.Kind, ToPage(p.Value), prose.Short(p.Example), t})
	}
	if len(r.Proposals) == 0 {
		r.Note = "No open folder or parameter takes requests and is safe to close."
		return r, err
	}
	r.Note = "These hold no URL of your lists or sitemaps. Each button closes in every group of the file, so it does not reach a crawler that follows none, such as AdsBot. " +
		"Each saving is that of its button alone, and two may overlap. " + suggest.Hidden
	return r, err
}
