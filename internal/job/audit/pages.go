package audit

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// pageWalk is the state of a visit to the home page and the sample.
type pageWalk struct {
	*auditor
	listed []string // the pages that the sitemaps gave the sample

	seenPages, seenAssets, seenLinks map[string]bool
	seenImages                       map[closedImage]bool

	closedAssets, closedPreviews, closedIcons, missedLocales tally
	unindexed                                                []visit // open pages that say noindex

	tdmFiles  map[string][]tdmRule // by origin
	conflicts []*conflict

	fetchedDisallowed, skipped, styles int
	hasGap                             bool     // a failure is in the ledger
	failures                           []string // the addresses that were not read, each with its cause
}

// visit is a page that was read.
type visit struct {
	page
	url, path string
	robots    *robots
	isHome    bool
}

// checkPages fetches the home page, then a sample of its links and of the sitemaps' URLs.
func (a *auditor) checkPages(ctx context.Context) {
	w := &pageWalk{
		auditor: a, listed: a.sample.take(2 * a.Pages),
		seenPages: map[string]bool{}, seenAssets: map[string]bool{}, seenLinks: map[string]bool{}, seenImages: map[closedImage]bool{},
		closedAssets: tally{}, closedPreviews: tally{}, closedIcons: tally{}, missedLocales: tally{},
		tdmFiles: map[string][]tdmRule{},
	}
	for _, link := range w.visit(ctx, a.Site).links {
		r, path := a.siteRobots(ctx, link)
		if r != nil && !w.seenPages[link] {
			a.sample.offer(link, r.viewer.Decide(path), a.Pages)
		}
	}
	if a.SkipDisallowed {
		w.skipped += len(a.sample.disallowed)
		a.sample.disallowed = nil
	}
	for _, url := range a.sample.take(a.Pages) {
		w.visit(ctx, url)
	}
	w.checkSignals(ctx)
	w.checkSomeWereRead()
	w.reportNoindex()
	w.reportAssets()
	w.reportImages(w.closedPreviews, "link-preview image", "shared links may have no picture")
	w.reportImages(w.closedIcons, "icon", "search results may show none")
	w.reportLocales()
	w.reportCoverage()
}

func (w *pageWalk) reportCoverage() {
	w.cover("Sampled %s (%d disallowed) for blocked assets and noindex: the home page and up to %d others.", prose.Count(len(w.visited), "page"), w.fetchedDisallowed, w.Pages)
	if w.skipped > 0 {
		w.cover("Fetched no disallowed page, as asked, so a noindex on one would not be found.")
	}
	if len(w.failures) > 0 {
		w.cover("Could not read %s.", prose.List(w.failures, 5))
	}
	if over := w.origins.others - mostOtherHosts; over > 0 {
		w.cover("Did not judge addresses on %s past the limit of %d.", prose.Count(over, "other host"), mostOtherHosts)
	}
}

func (w *pageWalk) checkSomeWereRead() {
	switch {
	case len(w.visited) > 0, w.hasGap:
	case len(w.failures) > 0:
		w.reportNoPage("it tried " + prose.List(w.failures, 3))
	default:
		w.reportNoPage("those it found are disallowed, and it was asked to fetch none such")
	}
}

var errOffSite = errors.New("a redirect leads there, where this file does not govern")

// visit checks one page. It follows redirects itself, so that each address is judged as crawlers would judge it.
func (w *pageWalk) visit(ctx context.Context, start string) page {
	chain := []string{start}
	for {
		url := chain[len(chain)-1]
		r, path := w.siteRobots(ctx, url)
		switch {
		case r == nil:
			w.fail(ctx, url, errOffSite)
			return page{}
		case w.seenPages[url]:
			return page{}
		case !w.mayFetch(r, path):
			w.skipped++
			return page{}
		}
		w.seenPages[url] = true
		p, next, err := w.fetch(ctx, url)
		if err != nil {
			w.fail(ctx, url, err)
			return page{}
		}
		if next == "" {
			w.judge(ctx, visit{p, url, path, r, start == w.Site})
			return p
		}
		chain = append(chain, next)
		if err := checkChain(chain); err != nil {
			w.fail(ctx, start, err)
			return page{}
		}
	}
}

// checkChain says why crawlers give up on a chain of redirects, which starts with the address requested.
func checkChain(chain []string) error {
	if loop := loopIn(chain); loop != "" {
		return fmt.Errorf("it redirects without end, in the loop %s", loop)
	}
	if len(chain)-1 > download.MaxRedirects {
		return fmt.Errorf("it redirects more than %d times", download.MaxRedirects)
	}
	return nil
}

// loopIn writes the first loop in a chain of redirects, or "".
func loopIn(chain []string) string {
	for end, address := range chain {
		if start := slices.Index(chain[:end], address); start >= 0 {
			var loop []string
			for _, address := range chain[start : end+1] {
				loop = append(loop, prose.Short(address))
			}
			return strings.Join(loop, " → ")
		}
	}
	return ""
}

func (w *pageWalk) mayFetch(r *robots, path string) bool {
	return !w.SkipDisallowed || r.viewer.Allowed(path) && r.self.Allowed(path)
}

// fail accounts for a page, or a file that a page uses, that was not read. One that does not exist,
// or is another site's, hides no mistake of this site.
func (w *pageWalk) fail(ctx context.Context, url string, err error) {
	if ctx.Err() == nil {
		w.failures = append(w.failures, fmt.Sprintf("%s (%v)", prose.Short(url), err))
		if isGone(err) || err == errOffSite {
			return
		}
	}
	w.hasGap = true
	what := "all of its sample of pages and their files"
	if len(w.visited) == 0 && ctx.Err() != nil {
		what = "any page"
	}
	w.requestFailed(ctx, url, what, err)
}

// fetch returns a page, or the address that it redirects to.
func (w *pageWalk) fetch(ctx context.Context, url string) (p page, next string, err error) {
	w.progress("Reading page %d: %s", len(w.visited)+1, prose.Short(url))
	answer, err := w.visitor.Get(ctx, url)
	if err != nil {
		return p, "", err
	}
	defer answer.Body.Close()
	next, err = redirectOf(answer)
	if next != "" || err != nil {
		return p, next, err
	}
	p, err = readPage(answer, namesOf(w.served.viewer.Agent))
	return p, "", err
}

// redirectOf returns where an answer redirects, "" for a success, or else its status as an error.
func redirectOf(answer *http.Response) (string, error) {
	location, err := answer.Location()
	switch {
	case answer.StatusCode/100 == 2:
		return "", nil
	case answer.StatusCode/100 == 3 && err == nil:
		return location.String(), nil
	}
	return "", download.StatusError(answer.StatusCode)
}

func (w *pageWalk) judge(ctx context.Context, v visit) {
	w.visited = append(w.visited, v)
	w.checkImages(ctx, v, previewUses, w.closedPreviews)
	if v.isHome {
		w.checkImages(ctx, v, faviconUses, w.closedIcons)
	}
	verdict := v.robots.viewer.Decide(v.path)
	w.checkNoindex(v, verdict)
	if !verdict.Allowed {
		w.fetchedDisallowed++
		return // a crawler that may not fetch the page does not miss its assets
	}
	w.checkAssets(ctx, v.assets, v.url)
	for _, link := range v.links {
		if r, path := w.siteRobots(ctx, link); r != nil {
			w.checkLocale(r, link, path, v.url)
		}
	}
}
