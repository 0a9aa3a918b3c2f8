package audit

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Bounds on the reading of style sheets, whose imports come before their rules.
const (
	mostStyles = 10
	styleHead  = 64 << 10
)

// checkAssets judges what a page loads, and what the site's style sheets import in turn.
func (w *pageWalk) checkAssets(ctx context.Context, assets []asset, page string) {
	for _, asset := range assets {
		if w.seenAssets[asset.url] || isFromCloudflare(asset.url) {
			continue
		}
		w.seenAssets[asset.url] = true
		r, path := w.robotsFor(ctx, asset.url)
		if r == nil {
			continue
		}
		origin, _ := w.origins.split(asset.url)
		if v := r.viewer.Decide(path); !v.Allowed {
			closed := w.closedAssets.add(rule{r, v.Line}, asset.url, page)
			closed.isNeeded = closed.isNeeded || !asset.isAsync || !w.isThirdParty(origin)
		} else if asset.isStyle && w.origins.isSite(origin) && w.mayFetch(r, path) {
			imported, err := w.readImports(ctx, asset.url)
			if err != nil {
				w.fail(ctx, asset.url, err)
			}
			w.checkAssets(ctx, imported, page)
		}
	}
}

// isFromCloudflare reports whether Cloudflare put a script into the page, to hide mail addresses
// or to spot bots. It draws no content, and Cloudflare itself advises Disallow: /cdn-cgi/.
func isFromCloudflare(address string) bool {
	path := weburl.PathOf(address)
	return strings.HasPrefix(path, "/cdn-cgi/scripts/") || strings.HasPrefix(path, "/cdn-cgi/challenge-platform/")
}

// isThirdParty reports whether an origin is neither the site nor a subdomain of it.
func (w *pageWalk) isThirdParty(origin string) bool {
	return !slices.ContainsFunc(w.origins.hosts, func(host string) bool {
		return strings.HasSuffix("."+hostOf(origin), "."+withoutWWW(host))
	})
}

// readImports returns the style sheets that one imports, or redirects to.
func (w *pageWalk) readImports(ctx context.Context, address string) ([]asset, error) {
	w.styles++
	if w.styles > mostStyles {
		return nil, nil
	}
	w.progress("Reading style sheet %d: %s", w.styles, prose.Short(address))
	answer, err := w.visitor.Get(ctx, address)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	next, err := redirectOf(answer)
	if err != nil {
		return nil, err
	}
	if next != "" {
		return []asset{{url: next, isStyle: true}}, nil
	}
	css, err := io.ReadAll(io.LimitReader(answer.Body, styleHead))
	return imports(string(css), answer.Request.URL), err
}

func (w *pageWalk) reportAssets() {
	for _, closed := range w.closedAssets.sorted() {
		severity, need, remedy := lint.Warning, "needs to render", "Narrow the rule, or allow those files."
		switch {
		case !closed.isNeeded:
			severity, need, remedy = lint.Info, "loads without waiting for it", "That matters only if they draw the page's content."
		case closed.robots != w.served:
			remedy = "Allow them in that file, or serve them from this site."
		}
		w.report("blocked-assets", severity, closed.url, w.servedLine(closed.rule), "%s closes %s to %s, such as this one, which %s %s. %s",
			w.cite(closed.rule), prose.Count(closed.count, "asset"), w.served.viewer.Agent.Token, prose.Short(closed.page), need, remedy)
	}
	if w.styles > mostStyles {
		w.cover("Did not look for @import in %s past the limit of %d.", prose.Count(w.styles-mostStyles, "style sheet"), mostStyles)
	}
}
