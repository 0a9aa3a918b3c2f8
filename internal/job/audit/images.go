package audit

import (
	"context"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// imageKind is what a page offers an image as.
type imageKind uint8

const (
	openGraph imageKind = iota
	twitterCard
	favicon
)

// imageUse is a crawler that reads a page, and then has its image fetched.
type imageUse struct {
	reader, fetcher string
	kinds           []imageKind // it takes the first that the page has
}

var (
	previewUses = []imageUse{
		{"facebookexternalhit", "facebookexternalhit", []imageKind{openGraph}},
		{"LinkedInBot", "LinkedInBot", []imageKind{openGraph}},
		{"Twitterbot", "Twitterbot", []imageKind{twitterCard, openGraph}},
	}
	faviconUses = []imageUse{{"Googlebot", "Googlebot-Image", []imageKind{favicon}}}
)

func (u imageUse) images(p page) []string {
	for _, kind := range u.kinds {
		if len(p.images[kind]) > 0 {
			return p.images[kind]
		}
	}
	return nil
}

// checkImages judges a page's images for the crawlers that may read the page.
func (w *pageWalk) checkImages(ctx context.Context, v visit, uses []imageUse, closed tally) {
	for _, use := range uses {
		isIcon := use.kinds[0] == favicon
		if !v.robots.directory.For(use.reader).Allowed(v.path) {
			continue
		}
		for _, image := range use.images(v.page) {
			r, path := w.robotsFor(ctx, image)
			if r == nil {
				continue
			}
			verdict := r.directory.For(use.fetcher).Decide(path)
			if verdict.Allowed {
				continue
			}
			by := rule{r, verdict.Line}
			if !w.seenImages[closedImage{by, image, isIcon}] {
				w.seenImages[closedImage{by, image, isIcon}] = true
				closed.add(by, image, v.url)
			}
			closed[by].name(use.fetcher)
		}
	}
}

// closedImage counts once, however many pages and crawlers use it.
type closedImage struct {
	rule
	url    string
	isIcon bool
}

func (w *pageWalk) reportImages(closed tally, noun, loss string) {
	for _, c := range closed.sorted() {
		w.report("blocked-images", lint.Warning, c.url, w.servedLine(c.rule), "%s closes %s to %s, such as this one of %s, so %s. Narrow the rule, or allow those files.",
			w.cite(c.rule), prose.Count(c.count, noun), prose.List(c.names, len(c.names)), prose.Short(c.page), loss)
	}
}
