package job

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/input/accesslog"
)

// LogsRequest asks what a file makes of the requests in some access logs.
type LogsRequest struct {
	Robots  Robots
	Dialect match.Dialect
	Logs    input.Logs
	Ranges  []Ranges
}

// Ranges is an operator's list of the addresses from which a crawler sends requests.
type Ranges struct {
	Crawler, Name string
	List          []byte
}

// LogsResult sums the requests of each crawler. One for a disallowed URL is a finding.
type LogsResult struct {
	account.Ledger
	Robots   Robots
	Crawlers []*accesslog.Crawler // those with the most disallowed requests first
	Visitors int                  // requests from what does not claim to be a crawler
	Unhit    []int                // the Disallow lines that decided no request; none unless all was read
}

// Logs replays access logs against a file.
func Logs(ctx context.Context, r LogsRequest) (LogsResult, error) {
	result := LogsResult{Robots: r.Robots}
	dir, err := r.Robots.Rules(&result.Ledger)
	if err != nil {
		return result, err
	}
	replay := accesslog.New(dir, r.Dialect)
	for _, given := range r.Ranges {
		if err := replay.RangesOf(given.token()).Add(given.List); err != nil {
			return result, fmt.Errorf("%s: %w", given.Name, err)
		}
	}
	r.Logs.Sites = r.Robots.Hosts
	if err := r.Logs.Read(ctx, &result.Ledger, replay.Add); err != nil {
		return result, err
	}

	result.Crawlers, result.Visitors = replay.Crawlers(), replay.Visitors
	seen := View{[]string{match.Star}, r.Dialect}
	for _, c := range result.Crawlers {
		seen.Agents = append(seen.Agents, c.Agent)
		result.Found = result.Found || c.Disallowed > 0
		if c.HasRanges() && c.Checked < c.Requests {
			result.Warn("%s: %s not checked, for want of a public address; behind a proxy, say where the client's is with --field ip=KEY", c.Agent, prose.Count(c.Requests-c.Checked, "request"))
		}
	}
	for _, given := range r.Ranges {
		if !slices.ContainsFunc(seen.Agents, func(name string) bool { return strings.EqualFold(name, given.token()) }) {
			result.Warn("--ip-ranges: no request claims to be from %s", given.Crawler)
		}
	}
	doubtQueriesFor(&result.Ledger, dir, seen)
	if showsUnused(&result.Ledger) {
		result.Unhit = replay.Unhit()
	}
	return result, nil
}

func (r Ranges) token() string { return match.Resolve(r.Crawler, match.Auto).Token }
