package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/face/report"
	"github.com/robotsmith/robotsmith/internal/face/workbench"
	"github.com/robotsmith/robotsmith/internal/job/audit"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// liveResults is the type of each live call's result, for the page's calls.js.
var liveResults = map[string]reflect.Type{
	"loadSite":  reflect.TypeFor[audit.Loaded](),
	"auditSite": reflect.TypeFor[auditReport](),
	"crawlSite": reflect.TypeFor[crawlProgress](),
	"leaveSite": reflect.TypeFor[bool](),
}

// After these times, the page gets what has been found so far.
const (
	longestAudit = 2 * time.Minute
	longestCrawl = 20 * time.Minute // so that a site may take two seconds for each page
)

// visits holds the cancel function of each audit or crawl under way, by its id. The page stops one
// with a call of its own, since dropping the request would drop the report too.
var visits sync.Map

// beginVisit limits a visit's time, and gives it an id by which it can be stopped until end is called.
func beginVisit(ctx context.Context, longest time.Duration) (limited context.Context, id string, end func()) {
	limited, cancel := context.WithTimeout(ctx, longest)
	id = rand.Text()
	visits.Store(id, cancel)
	return limited, id, func() {
		visits.Delete(id)
		cancel()
	}
}

// sendProgress writes one line at once. A failed write means that the page has gone, which ends the request's context.
func sendProgress(w http.ResponseWriter, step any) {
	json.NewEncoder(w).Encode(map[string]any{"progress": step})
	http.NewResponseController(w).Flush()
}

type liveParams struct {
	Site           string
	SkipDisallowed bool
	Probe          bool
	ID             string // of the visit to stop
}

// auditReport is a report with what the page cannot work out from it.
type auditReport struct {
	audit.Report
	Ledger account.Statement `json:"ledger"`
	HTML   string            `json:"html"` // the report to hand over
}

// auditProgress is sent before each request of an audit.
type auditProgress struct {
	ID    string `json:"id"`
	Doing string `json:"doing"`
}

// answerLive answers the calls that reach out to a site, which the static site cannot make.
func (c Config) answerLive(w http.ResponseWriter, r *http.Request, name string, params []byte) {
	var p liveParams
	var result any
	err := json.Unmarshal(params, &p)
	switch {
	case err != nil:
	case name == "loadSite":
		result, err = c.load(r.Context(), p.Site)
	case name == "auditSite":
		result, err = c.audit(r.Context(), w, p)
	case name == "crawlSite":
		result, err = c.crawl(r.Context(), w, p.Site)
	default:
		result = stopVisit(p.ID)
	}
	if errors.Is(err, download.ErrPrivate) {
		err = fmt.Errorf("%w; start serve with --allow-private to reach it", err)
	}
	w.Write(workbench.Reply(result, err))
}

func (c Config) load(ctx context.Context, site string) (*audit.Loaded, error) {
	loaded, err := audit.Load(ctx, c.Client, c.UserAgent, site)
	if err == nil {
		loaded.Text = workbench.ToPage(loaded.Text)
	}
	return loaded, err
}

// audit writes a line of JSON to w at each step.
func (c Config) audit(ctx context.Context, w http.ResponseWriter, p liveParams) (*auditReport, error) {
	ctx, id, end := beginVisit(ctx, longestAudit)
	defer end()

	options := audit.Defaults(c.Client, c.UserAgent)
	options.SkipDisallowed = p.SkipDisallowed
	options.Probe = p.Probe
	options.Progress = func(doing string) { sendProgress(w, auditProgress{id, doing}) }
	found, err := audit.Run(ctx, p.Site, options)
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	if err := report.AuditHTML(&html, found, report.FindingOptions{}); err != nil {
		return nil, err
	}
	return &auditReport{*found, found.Statement(), html.String()}, nil
}

// stopVisit reports whether the visit was still under way.
func stopVisit(id string) bool {
	cancel, ok := visits.Load(id)
	if ok {
		cancel.(context.CancelFunc)()
	}
	return ok
}
