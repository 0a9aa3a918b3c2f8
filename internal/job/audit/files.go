package audit

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

// fileKind is a kind of file that pages use. Each has its own bound on requests, so that a page's
// scripts cannot use up those of its images.
type fileKind string

const (
	styleFile  fileKind = "style sheet"
	otherAsset fileKind = "other asset"
	imageFile  fileKind = "image"
)

// Bounds on the reading of files. A style sheet's imports come before its rules.
const (
	mostFiles = 10 // of each kind
	styleHead = 64 << 10
)

// route is where the request for a file leads.
type route struct {
	hops    []hop          // the address that the page uses, and each that it redirects to
	imports []webpage.Need // what a style sheet names
}

// trace follows a file's redirects for as long as one of the agents may. It requests no file twice.
func (w *pageWalk) trace(ctx context.Context, address string, kind fileKind, agents ...string) route {
	found := route{hops: []hop{w.hopAt(ctx, address)}}
	if !w.mayRequestFile(found.hops[0], agents) {
		return found
	}
	if known, ok := w.routes[address]; ok {
		return known
	}
	if w.requested[kind]++; w.requested[kind] <= mostFiles {
		w.progress("Reading %s %d: %s", kind, w.requested[kind], prose.Short(address))
		found = w.requestFile(ctx, address, kind, agents)
	}
	w.routes[address] = found
	return found
}

func (w *pageWalk) requestFile(ctx context.Context, address string, kind fileKind, agents []string) (found route) {
	answer, err := w.follow(ctx, address, func(ctx context.Context, chain []string) bool {
		next := w.hopAt(ctx, chain[len(chain)-1])
		found.hops = append(found.hops, next)
		return w.mayRequestFile(next, agents)
	})
	if err == nil {
		defer answer.Body.Close()
		if kind == styleFile {
			found.imports, err = readImports(answer)
		}
	}
	last := found.hops[len(found.hops)-1].url
	switch origin, _ := w.origins.split(last); {
	case err == nil, errors.Is(err, errDeclined):
	case w.origins.isSite(origin), ctx.Err() != nil:
		w.fail(ctx, last, err)
	default: // another host may refuse the audit as it likes
		w.noteFailure(last, err)
	}
	return found
}

// mayRequestFile reports whether one of the agents may fetch a file, and the audit may too.
// On a host that is not the site's, the audit always obeys robots.txt.
func (w *pageWalk) mayRequestFile(h hop, agents []string) bool {
	if h.robots == nil || !slices.ContainsFunc(agents, func(agent string) bool { return h.robots.directory.For(agent).Allowed(h.path) }) {
		return false
	}
	origin, _ := w.origins.split(h.url)
	if w.origins.isSite(origin) && w.mayFetch(h.robots, h.path) || !w.origins.isSite(origin) && h.robots.self.Allowed(h.path) {
		return true
	}
	w.unrequested[h.url] = true
	return false
}

func readImports(answer *http.Response) ([]webpage.Need, error) {
	css, err := io.ReadAll(io.LimitReader(answer.Body, styleHead))
	return webpage.StyleNeeds(string(css), answer.Request.URL), err
}

// coverFiles says which files were judged by their own address alone.
func (w *pageWalk) coverFiles() {
	var past []string
	for _, kind := range slices.Sorted(maps.Keys(w.requested)) {
		if over := w.requested[kind] - mostFiles; over > 0 {
			past = append(past, prose.Count(over, string(kind)))
		}
	}
	if len(past) > 0 {
		w.cover("Did not look for a redirect or an @import in %s past the limit of %d of each kind.", all(past), mostFiles)
	}
	if len(w.unrequested) > 0 {
		w.cover("Did not look for a redirect or an @import in %s that the audit itself may not fetch.", prose.Count(len(w.unrequested), "file"))
	}
}
