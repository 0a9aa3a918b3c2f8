package workbench

import (
	"context"
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

type verdict struct {
	Error       string  `json:"error"` // why the URL could not be tested
	Agent       string  `json:"agent"`
	IsSearch    bool    `json:"isSearch"` // so that a change is first offered for all search crawlers
	Allowed     bool    `json:"allowed"`
	Line        int     `json:"line"`
	Reason      string  `json:"reason"`
	GroupReason string  `json:"groupReason"`
	Signals     string  `json:"signals"` // those that hold here, in words
	Lost        []int   `json:"lost"`
	Ledger      ledger  `json:"ledger"`
	Caveats     caveats `json:"caveats"`
}

// verdict tests the URL, if there is one.
func (p analyseParams) verdict(ctx context.Context, dir *match.Directory, d match.Dialect) *verdict {
	const mostLost = 10
	if strings.TrimSpace(p.URL) == "" {
		return nil
	}
	f, v, dispute := dir.File, &verdict{}, ""
	request := job.TestRequest{Robots: job.Robots{File: f, Directory: dir, Hosts: siteHosts(p.Site)}, View: job.View{Agents: []string{p.agent()}, Dialect: d}}
	request.URLs.Typed = []string{fromPage(p.URL)}
	request.URLs.Bad = func(row input.Row) error {
		if _, err := weburl.Parse(row.Text); err != nil || len(request.Robots.Hosts) == 0 {
			return row.Err
		}
		return fmt.Errorf("not tested: this draft was loaded from %s, and %s has a robots.txt of its own. To test the URL against this file anyway, type only its path", request.Robots.Hosts[0], row.Host)
	}
	result, err := job.Test(ctx, request, func(c *job.Crawler, row input.Row, decided match.Verdict) error {
		e := explain.Verdict(c.Matcher, f, row.Path)
		dispute = c.Dispute(row.Path)
		*v = verdict{
			Agent: c.Agent.Token, IsSearch: c.Agent.Token == match.Star || c.Agent.Crawler != nil && c.Agent.Crawler.Purpose == crawler.Search, Allowed: e.Allowed, Line: e.Line, Reason: e.Reason, GroupReason: e.GroupReason,
			Signals: signal.Describe(c.Signals.At(row.Path, decided)),
			Lost:    append([]int{}, e.Lost[:min(len(e.Lost), mostLost)]...), Caveats: caveatsOf(f, c.Matcher, c.Name),
		}
		return nil
	})
	if err != nil {
		return &verdict{Error: err.Error()}
	}
	if dispute != "" {
		result.Warn("%s", dispute)
	}
	v.Ledger = v.Caveats.besides(&result.Ledger)
	return v
}
