package audit

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

func (w *pageWalk) checkNoindex(v visit, verdict match.Verdict) {
	switch {
	case v.noindex == "":
	case !verdict.Allowed:
		by := rule{v.robots, verdict.Line}
		cited := w.cite(by)
		w.report("noindex-hidden", lint.Warning, v.url, w.servedLine(by),
			"This page says noindex in %s, but %s keeps %s from seeing that, so the URL can stay in search results. Allow the page.",
			v.noindex, strings.ToLower(cited[:1])+cited[1:], v.robots.viewer.Agent.Token)
	case v.isHome || slices.Contains(w.listed, v.url):
		w.unindexed = append(w.unindexed, v)
	}
}

// reportNoindex reports the open pages together, as one switch is the usual cause.
func (w *pageWalk) reportNoindex() {
	if len(w.unindexed) == 0 {
		return
	}
	var pages, places []string
	for _, v := range w.unindexed {
		if v.isHome {
			pages = append(pages, "the home page")
		} else {
			pages = append(pages, prose.Short(v.url))
		}
		places = appendNew(places, v.noindex)
	}
	remedy := "Remove the noindex, or take such pages out of the sitemap."
	if w.unindexed[0].isHome {
		remedy = "Remove the noindex, unless the site is meant to stay out."
	}
	w.report("noindex-on-open-page", lint.Warning, w.unindexed[0].url, 0, "%s is told noindex, in %s, and so keeps %s out of search results (%d of %s sampled). %s",
		w.served.viewer.Agent.Token, strings.Join(places, " or "), prose.List(pages, 5), len(pages), prose.Count(len(w.visited), "page"), remedy)
}
