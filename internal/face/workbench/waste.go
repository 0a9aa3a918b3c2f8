//go:build !wasm || data

package workbench

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

type wasteParams struct {
	offerParams
	Taken map[string]form.Proposal // those that have been ticked, under any keys, with their lines in Start
}

type wasteResult struct {
	Proposals []offer  `json:"proposals"`
	HeldBack  []offer  `json:"heldBack"`
	Notes     []string `json:"notes"`
	Ledger    ledger   `json:"ledger"`
}

// offer is a proposal with its box.
type offer struct {
	Kind     string        `json:"kind"`
	Name     string        `json:"name"`
	Rules    []string      `json:"rules"`
	Effect   string        `json:"effect"`
	Evidence string        `json:"evidence"`
	Held     string        `json:"held"`
	Example  string        `json:"example"`
	State    edit.Switch   `json:"state"`
	Proposal form.Proposal `json:"proposal"` // for the page to send back
}

// offers is the proposals for a draft. They are made for its file without those that are
// ticked, so that each stays in its place, with its figures, once it is written.
type offers struct {
	suggest.Result
	file, unticked *syntax.File
	taken          []form.Proposal
}

// propose keeps every URL of the lists and sitemaps, whatever its weight.
func (p wasteParams) propose(ctx context.Context, s survey) (o offers, err error) {
	const mostFromLogs = 10
	for _, key := range slices.Sorted(maps.Keys(p.Taken)) {
		o.taken = append(o.taken, p.Taken[key])
	}
	if o.file, err = parse(p.Start); err != nil {
		return o, err
	}
	if o.unticked, err = form.Without(o.file, newBudget(ctx), o.taken); err != nil {
		return o, err
	}
	robots := s.Robots
	robots.File = o.unticked
	o.Result, err = suggest.Run(ctx, suggest.Request{Robots: robots, Sources: s.sources, Most: mostFromLogs})
	return o, err
}

func (o offers) offer(ctx context.Context, p suggest.Proposal) offer {
	budget := newBudget(ctx)
	if !utf8.ValidString(p.Value) {
		p.Value = compose.Escape(p.Value) // which names the same, and comes back from the page unharmed
	}
	proposal := form.Proposal{Closing: edit.Closing{Rules: p.Rules, Kind: p.Kind, Value: p.Value}, Held: p.Held}
	if i := slices.IndexFunc(o.taken, func(t form.Proposal) bool { return slices.Equal(t.Rules, p.Rules) }); i >= 0 {
		proposal.Lines = o.taken[i].Lines
	}
	shown := offer{
		Kind: p.Kind, Name: p.Value, Rules: compose.Lines(p.Rules), Evidence: p.Evidence, Held: p.Held,
		Example: prose.Short(p.Example), State: proposal.Switch(o.file, budget), Proposal: proposal,
	}
	if p.URLs > 0 {
		shown.Effect = p.Effect(o.Unit)
	}
	return shown
}

func findWaste(ctx context.Context, s survey, params wasteParams) (wasteResult, error) {
	r := wasteResult{Proposals: []offer{}, HeldBack: []offer{}, Notes: []string{}, Ledger: pageLedger(&s.Ledger)}
	if len(s.sources.Lists) == 0 && s.sources.Extra.IsEmpty() && s.sources.Crawl == nil {
		r.Notes = []string{"Add a sitemap, a crawl or a list of the pages that must stay open, to see which rules would save crawlers' requests."}
		return r, nil
	}
	o, err := params.propose(ctx, s)
	if err != nil {
		return r, err
	}
	r.Ledger = pageLedger(&o.Ledger)
	var made []suggest.Proposal
	if o.Plan != nil {
		made = slices.Concat(o.Proposals, o.HeldBack)
	}
	for _, p := range made {
		if p.Held == "" {
			r.Proposals = append(r.Proposals, o.offer(ctx, p))
		} else {
			r.HeldBack = append(r.HeldBack, o.offer(ctx, p))
		}
	}
	r.Notes = o.notes(r.Ledger)
	for _, t := range o.taken { // What is in the file keeps its box, though the data or the file has changed since.
		if slices.ContainsFunc(made, func(p suggest.Proposal) bool { return slices.Equal(p.Rules, t.Rules) }) {
			continue
		}
		earlier := o.offer(ctx, suggest.Proposal{Rules: t.Rules, Kind: t.Kind, Value: t.Value, Evidence: "You ticked this earlier. It is not proposed for the file and the data as they are now."})
		if earlier.State.Written {
			r.Proposals = append(r.Proposals, earlier)
		}
	}
	return r, nil
}

func (o offers) notes(l ledger) (notes []string) {
	switch {
	case o.Plan == nil:
		return []string{"Nothing is proposed, since a rule might close a URL that was not seen. " + l.Gaps[0].String()}
	case len(o.Proposals) == 0:
		notes = append(notes, "Nothing that is open was found to be both wasteful and safe to close.")
	default:
		notes = append(notes, "A tick leaves out the crawlers that ignore the * group, such as AdsBot, and asks first if the file gives one of them the same rules as other crawlers. Each figure leaves out what the proposals above it close.")
		notes = append(notes, o.Cautions()...)
	}
	if o.Seen != "" {
		notes = append(notes, o.Seen)
	}
	return notes
}
