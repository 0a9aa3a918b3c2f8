// Package audit checks a live site: what its robots.txt address serves, what that
// blocks of the site's sitemaps, assets and images, which pages say noindex or contradict
// its signals, and whether the server refuses crawlers by name.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/summary"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input/sitemap"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// Options says how to audit.
type Options struct {
	Client         *http.Client
	UserAgent      string
	Agent          string           // the crawler whose view is taken
	Expected       *match.Directory // what should be served, or nil
	Pages          int              // how many to sample beside the home page
	Sitemaps       int              // how many to read at most
	Rate           float64          // requests a second
	SkipDisallowed bool             // fetch no disallowed page
	Probe          bool             // also ask with the main crawlers' User-Agents
	Progress       func(string)     // may be nil

	steps int // for lint's proofs; 0 for its default
}

// Defaults returns the options for an audit with this client.
func Defaults(client *http.Client, userAgent string) Options {
	return Options{Client: client, UserAgent: userAgent, Agent: match.DefaultAgent, Pages: 10, Sitemaps: sitemap.DefaultMost, Rate: download.DefaultRate}
}

// Report is the result of an audit, whole or interrupted.
type Report struct {
	Site       string                    `json:"site"`       // the home page
	Made       string                    `json:"made"`       // when it began, as in RFC 3339
	SchemeNote string                    `json:"schemeNote"` // what was tried, if a site typed without a scheme has no https
	Findings   []lint.Finding            `json:"-"`          // each with its URL, and its line of File if one is concerned
	File       *syntax.File              `json:"-"`          // as served; nil if robots.txt was not read
	Access     map[prove.Access][]string `json:"access"`     // the main crawlers; empty if the file was not seen
	Coverage   []string                  `json:"coverage"`   // what was read, sampled and left out

	Undecided   []lint.Finding       `json:"-"` // those of Findings that say what was not read or not decided
	UnknownName *explain.UnknownName `json:"-"` // nil unless the name of the audited crawler may be a slip
}

// Row is a finding as JSON gives it.
type Row struct {
	Check    string        `json:"check"`
	Severity lint.Severity `json:"severity"`
	URL      string        `json:"url"`
	Message  string        `json:"message"`
	Line     int           `json:"line"`           // of the served file; 0 if none is concerned
	Text     string        `json:"text,omitempty"` // of that line
}

// Row gives one of the report's findings with the text of its line.
func (r *Report) Row(f lint.Finding) Row {
	row := Row{Check: f.Check, Severity: f.Severity, URL: f.URL, Message: f.Message, Line: f.Line}
	if f.Line > 0 {
		row.Text = prose.Short(r.File.Line(f.Line).Text)
	}
	return row
}

type auditor struct {
	Options
	Report
	visitor  *download.Visitor
	stop     context.CancelCauseFunc
	response *download.Response // to the request for robots.txt
	served   *robots
	origins  origins
	sample   sample
	visited  []visit // the pages that were read, the home page first
	gaps     gaps
}

// Run audits a site. If ctx ends, the report holds what was found so far.
func Run(ctx context.Context, site string, options Options) (*Report, error) {
	address, err := weburl.Robots(site)
	if err != nil {
		return nil, err
	}
	a := &auditor{Options: options, visitor: download.NewVisitor(options.Client, options.UserAgent, options.Rate)}
	ctx, a.stop = context.WithCancelCause(ctx)
	defer a.stop(nil)
	a.Made = time.Now().UTC().Format(time.RFC3339)
	a.progress("Reading %s", address)
	response, schemeNote, err := download.Reach(ctx, a.Client, a.UserAgent, site)
	if err == nil {
		address = response.URL
	}
	a.Site, a.SchemeNote = strings.TrimSuffix(address, "robots.txt"), schemeNote
	a.checkTyped(site, address)
	switch {
	case err != nil && ctx.Err() == nil:
		return nil, err
	case err != nil:
		a.gaps.leave("robots.txt")
	case download.IsChallenge(response.Header):
		a.gaps.challenged = []string{address}
		a.cover("Nothing was read, as the request for robots.txt was challenged.")
	default:
		a.checkSite(ctx, response)
	}
	a.checkProbes(ctx)
	a.checkComplete(ctx)
	slices.SortStableFunc(a.Findings, func(x, y lint.Finding) int { return cmp.Compare(y.Severity, x.Severity) })
	return &a.Report, nil
}

func (a *auditor) checkSite(ctx context.Context, response *download.Response) {
	a.response, a.served = response, a.newRobots(response)
	a.File = a.served.directory.File
	a.origins.files = map[string]*robots{}
	a.checkServed(ctx, response)
	a.summarise()
	if response.Outcome(match.Google) == download.Unreachable {
		a.gaps.noPage = "robots.txt is unreachable"
		a.cover("No sitemap or page was read, as robots.txt is unreachable.")
		return
	}
	a.checkSitemaps(ctx)
	a.checkPages(ctx)
}

func (a *auditor) summarise() {
	a.UnknownName = explain.CheckName(a.served.directory.For(a.Agent))
	a.Access = map[prove.Access][]string{}
	var main []string
	for _, c := range crawler.Main() {
		main = append(main, c.Token)
	}
	for _, who := range summary.WhoMayCrawl(a.served.directory, match.Auto, main, prove.NewBudget(prove.DefaultSteps)) {
		a.Access[who.Access] = append(a.Access[who.Access], who.Name)
	}
}

func (a *auditor) report(check string, severity lint.Severity, url string, line int, format string, args ...any) {
	a.Findings = append(a.Findings, lint.Finding{Check: check, Severity: severity, URL: url, Line: line, Message: fmt.Sprintf(format, args...)})
}

// reportUndecided warns of something that was not read or not decided.
func (a *auditor) reportUndecided(check, url, format string, args ...any) {
	a.report(check, lint.Warning, url, 0, format, args...)
	a.Undecided = append(a.Undecided, a.Findings[len(a.Findings)-1])
}

func (a *auditor) cover(format string, args ...any) {
	a.Coverage = append(a.Coverage, fmt.Sprintf(format, args...))
}

func (a *auditor) progress(format string, args ...any) {
	if a.Progress != nil {
		a.Progress(fmt.Sprintf(format, args...))
	}
}
