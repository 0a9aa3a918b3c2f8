package audit

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// robots is the file that governs one origin: a scheme, host and port (RFC 9309 §2.3).
type robots struct {
	address   string
	directory *match.Directory
	viewer    *match.Matcher // for the crawler whose view is taken
	self      *match.Matcher // for the audit's own User-Agent
	signals   *signal.File
}

func (a *auditor) newRobots(r *download.Response) *robots {
	directory := r.Directory()
	return &robots{r.URL, directory, directory.For(a.Agent), directory.For(a.UserAgent), signal.Read(directory.File)}
}

// origins knows which file governs each address.
type origins struct {
	hosts  []string           // the site's
	files  map[string]*robots // by origin; nil for one that could not be read
	others int                // how many other hosts' files were wanted

	// A sitemap's URLs nearly all start alike, so the last start is remembered.
	lastStart, lastOrigin string
}

// Bounds on the files of other hosts, of which a page may name any number.
const (
	mostOtherHosts   = 10
	otherFileTimeout = 10 * time.Second
)

// own says that the served file governs an address's origin.
func (a *auditor) own(address string) {
	if origin, _ := a.origins.split(address); origin != "" {
		a.origins.hosts = append(a.origins.hosts, hostOf(origin))
		a.origins.files[origin] = a.served
	}
}

// split returns a whole address's origin and path, or "" for anything else.
func (o *origins) split(address string) (origin, path string) {
	_, rest, whole := weburl.Split(address)
	u, err := weburl.Parse(address)
	if !whole || err != nil {
		return "", ""
	}
	if start := address[:len(address)-len(rest)]; start != o.lastStart {
		o.lastStart, o.lastOrigin = start, ""
		if origin, err := weburl.Origin(start); err == nil {
			o.lastOrigin = origin
		}
	}
	return o.lastOrigin, u.Path
}

func hostOf(origin string) string {
	_, host, _ := strings.Cut(origin, "://")
	return host
}

func (o *origins) isSite(origin string) bool { return slices.Contains(o.hosts, hostOf(origin)) }

// isOtherScheme reports whether an address is the site's, under a scheme that the served file is not known to govern.
func (a *auditor) isOtherScheme(address string) bool {
	origin, _ := a.origins.split(address)
	return a.origins.isSite(origin) && a.origins.files[origin] != a.served
}

// siteRobots is robotsFor, but leaves other hosts alone.
func (a *auditor) siteRobots(ctx context.Context, address string) (r *robots, path string) {
	origin, path := a.origins.split(address)
	if !a.origins.isSite(origin) {
		return nil, ""
	}
	return a.robotsAt(ctx, origin), path
}

// robotsFor returns the file that governs an address, or nil if it cannot be read, and the path to ask it about.
func (a *auditor) robotsFor(ctx context.Context, address string) (r *robots, path string) {
	origin, path := a.origins.split(address)
	if origin == "" {
		return nil, ""
	}
	return a.robotsAt(ctx, origin), path
}

func (a *auditor) robotsAt(ctx context.Context, origin string) *robots {
	r, known := a.origins.files[origin]
	if known {
		return r
	}
	a.origins.files[origin] = nil
	if !a.origins.isSite(origin) {
		if a.origins.others++; a.origins.others > mostOtherHosts {
			return nil
		}
	}
	r, err := a.fetchRobots(ctx, origin)
	if err != nil {
		a.requestFailed(ctx, origin+"/robots.txt", "the rules for the addresses on "+prose.Short(origin), err)
	}
	a.origins.files[origin] = r
	return r
}

func (a *auditor) fetchRobots(ctx context.Context, origin string) (*robots, error) {
	ctx, cancel := context.WithTimeout(ctx, otherFileTimeout)
	defer cancel()
	a.progress("Reading %s/robots.txt", prose.Short(origin))
	response, err := download.Robots(ctx, a.Client, a.UserAgent, origin+"/robots.txt")
	switch {
	case err != nil:
		return nil, err
	case response.Unanswered() != nil:
		return nil, response.Unanswered()
	case response.Outcome(match.Google) == download.Unreachable:
		return nil, download.StatusError(response.Status)
	case response.FinalURL() == a.response.FinalURL():
		return a.served, nil // as from http to https
	}
	return a.newRobots(response), nil
}
