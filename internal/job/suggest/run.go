package suggest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

// Request asks for rules that close the URLs of Block and the waste in the logs and the crawl, and spare those of the lists.
type Request struct {
	Robots  job.Robots   // to change; if its File is nil, the one that the crawl was served, or else a new one
	Agents  []string     // the crawlers concerned, or none for all
	Sources *job.Sources // its lists must stay open
	Block   input.Lists
	Most    int      // proposals from the logs
	MaxLoss float64  // the percentage of the lists' weight that the proposals may close together
	Accept  []string // the values of proposals to write, though they would be held back
}

// Result is a plan. A URL that is in both lists, or does not come out as asked, is a finding,
// and so is an objection.
type Result struct {
	account.Ledger
	*Plan // nil unless every input was read in full, as a rule might close a URL that was not
}

// Run reads the sources, and proposes rules.
func Run(ctx context.Context, r Request) (Result, error) {
	var result Result
	known := evidence{File: r.Robots.File, Agents: r.Agents, Most: r.Most, MaxLoss: r.MaxLoss, Accept: r.Accept}
	if r.Robots.File == nil {
		r.Robots.File = syntax.Parse("")
	}
	dir, err := rulesToEdit(r.Robots, &result.Ledger)
	if err != nil {
		return result, err
	}
	job.View{Agents: r.Agents}.WarnOfSlips(&result.Ledger, dir)

	g, err := r.Sources.WithoutLogs().Gather(ctx, r.Robots, dir, r.Agents)
	if err != nil {
		return result, err
	}
	result.Join(g.Ledger)
	if i := slices.IndexFunc(g.Inputs, func(in account.Input) bool { return in.Kind == account.Crawl }); i >= 0 && (g.Crawl == nil || i < len(g.Inputs)-1) {
		return result, fmt.Errorf("%s is a crawl, which holds the site's waste too: give it with --crawl, and not as URLs to keep", g.Inputs[i].Name)
	}
	if known.File == nil && g.Crawl != nil && g.Crawl.RobotsUnread != "" {
		return result, errors.New(g.Crawl.RobotsUnread + " Give that file as ROBOTS, or an empty one if there is none")
	}
	if known.File == nil && g.Crawl != nil && g.Crawl.Robots != "" {
		r.Robots = job.Robots{File: syntax.Parse(g.Crawl.Robots), Name: g.Crawl.Site + "/robots.txt"}
		if dir, err = rulesToEdit(r.Robots, &result.Ledger); err != nil {
			return result, err
		}
		known.File = r.Robots.File
	}
	for u := range g.Site.URLs() {
		if u.List > 0 {
			known.Keep = append(known.Keep, u)
		}
	}
	known.Unit, known.Traffic = g.Unit, newTraffic(r.Robots.File, r.Agents)
	if g.Crawl != nil {
		known.addCrawl(g.Crawl, dir.For(job.View{Agents: r.Agents}.Crawlers()[0]).Allowed)
	}
	if !r.Block.IsEmpty() {
		known.Traffic.assets = map[string]bool{}
	}
	if err := r.Sources.Requests(ctx, &result.Ledger, r.Robots, dir, r.Agents, known.Traffic.add); err != nil {
		return result, err
	}
	if !r.Block.IsEmpty() {
		r.Block.Sites = r.Robots.Hosts
		_, err = r.Block.Read(ctx, &result.Ledger, func(row input.Row) error {
			known.Block = append(known.Block, row.Path)
			return nil
		})
	}
	if err != nil || !result.IsWhole() {
		return result, err
	}

	plan, err := makePlan(ctx, known)
	if err != nil {
		return result, err
	}
	if g.Crawl != nil {
		plan.Seen = g.Crawl.Seen()
	}
	var patterns []string
	for _, rule := range Rules(plan.Proposals) {
		patterns = append(patterns, rule.Pattern)
	}
	job.DoubtQueries(&result.Ledger, patterns)
	if result.IsWhole() {
		result.Plan, result.Found = plan, len(plan.Both)+len(plan.Misses)+len(plan.Objections) > 0
	}
	return result, nil
}

func rulesToEdit(r job.Robots, ledger *account.Ledger) (*match.Directory, error) {
	if err := cmp.Or(r.HasLines(), editable(r.File)); err != nil {
		return nil, err
	}
	return r.Rules(ledger)
}
