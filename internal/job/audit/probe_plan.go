package audit

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

//go:embed headers.tsv
var headersTSV string

// caller is a crawler, with the User-Agent that it sends.
type caller struct {
	*crawler.Crawler
	header string
}

var callers = sync.OnceValue(func() (all []caller) {
	for row := range strings.Lines(headersTSV) {
		if row[0] != '#' {
			cells := strings.Split(row, "\t")
			all = append(all, caller{crawler.Lookup(cells[0]), cells[1]})
		}
	}
	return all
})

func (c caller) mayDisobey() bool { return c.Obeys == "no" || c.Obeys == "partly" }

// probe is one address to ask for as one crawler. The audit has had an answer from it under its own name.
type probe struct {
	caller
	url       string
	page      *webpage.Page // as the audit read it
	isFile    bool          // robots.txt, and not a page
	isShutOut bool          // of that page or, for the file, of every page

	answer
	isSettled bool // the answer is known to be the one for this name
}

// planProbes gives each crawler the file, a page that is open to it, and one that it is shut out of.
func (a *auditor) planProbes() (probes []*probe) {
	pages := slices.DeleteFunc(slices.Clone(a.visited), func(v visit) bool { return !a.isOwnHost(v.url) })
	var noOpenPage, noClosedPage []string
	for _, c := range callers() {
		addPage := func(isShutOut bool) bool {
			at := slices.IndexFunc(pages, func(v visit) bool { return v.robots.directory.For(c.Token).Allowed(v.path) != isShutOut })
			if at >= 0 {
				probes = append(probes, &probe{caller: c, url: pages[at].url, page: &pages[at].Page, isShutOut: isShutOut})
			}
			return at >= 0
		}
		isViewer := c.Crawler == a.served.viewer.Agent.Crawler
		if c.Main || isViewer {
			isClosed := slices.Contains(a.Access[prove.Closed], c.Token)
			probes = append(probes, &probe{caller: c, url: a.response.URL, isFile: true, isShutOut: isClosed})
			if !isClosed && !addPage(false) {
				noOpenPage = append(noOpenPage, c.Token)
			}
		}
		// Nearly every * group closes something, and that does not shut a crawler out.
		m := a.served.directory.For(c.Token)
		isShutOut := !m.Allowed("/") || c.mayDisobey() && m.IsNamed()
		if isShutOut && (a.SkipDisallowed || !addPage(true)) {
			noClosedPage = append(noClosedPage, c.Token)
		}
	}
	if len(pages) == 0 {
		a.reportGap(incompleteCheck, a.Site, "No page was asked for as a crawler, as the audit read none on this host to compare with.")
		return probes
	}
	if len(noOpenPage) > 0 {
		a.cover("Did not ask for an open page as %s: none of the sample is open to them.", all(noOpenPage))
	}
	if len(noClosedPage) > 0 {
		a.cover("Did not ask for a disallowed page as %s: the sample has none, or none may be fetched.", all(noClosedPage))
	}
	if viewer := a.served.viewer.Agent; !slices.ContainsFunc(callers(), func(c caller) bool { return c.Crawler == viewer.Crawler }) {
		a.cover("Did not ask as %s, for which the audit has no User-Agent.", prose.Short(viewer.Token))
	}
	return probes
}

// isOwnHost reports whether an address is on the host that was typed, with or without www.
// No other host is sent a crawler's name, even if robots.txt redirects there.
func (a *auditor) isOwnHost(address string) bool {
	origin, _ := a.origins.split(address)
	own, _ := a.origins.split(a.Site)
	return withoutWWW(hostOf(origin)) == withoutWWW(hostOf(own))
}

func all(names []string) string { return prose.List(names, len(names)) }
