package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
	"github.com/robotsmith/robotsmith/internal/job/watch"
)

// readSites reads the list of a watch afresh, unless it came on standard input. It returns what it left out.
func (w *watcher) readSites() (gaps []string, err error) {
	if w.sites == "-" && w.origins != nil {
		return nil, nil
	}
	if isAddress(w.sites) {
		return nil, errors.New("SITES is a file with a site on each line, not an address: for one site, pipe its address to watch -")
	}
	list := w.listSource(w.sites, w.column)
	list.sheet, list.holdsSites, list.spansHosts = w.sheet, true, true
	seen := map[string]bool{}
	w.origins = nil
	err = list.each(nil, func(row urllist.Row) error {
		if origin, _ := weburl.Site(row.Text); !seen[origin] {
			seen[origin], w.origins = true, append(w.origins, origin)
		}
		return nil
	})
	if err == nil && w.origins == nil {
		err = fmt.Errorf("%s holds no site", w.sites)
	}
	if list.bad > 0 {
		gaps = append(gaps, fmt.Sprintf("%s of the list could not be read.", prose.Count(list.bad, "row")))
	}
	return gaps, err
}

// readExpectations reads --expect, and the lists that it names.
func (w *watcher) readExpectations() error {
	if w.expect == "" {
		return nil
	}
	expect, err := w.readExpect(w.expect, "", false)
	if err != nil {
		return err
	}
	w.Expect = watch.Expectations{All: expect, Lists: map[watch.ListPart][]policy.Listed{}}
	isRead := map[string]bool{"": true}
	for _, e := range expect {
		w.warnOfAgents([]string{e.Agent}, match.Auto)
		if isRead[e.List] {
			continue
		}
		isRead[e.List] = true
		list := w.listSource(besidePolicy(w.expect, e.List), "")
		list.spansHosts = true
		err := list.each(nil, func(row urllist.Row) error {
			part := watch.ListPart{List: e.List, Host: weburl.CanonicalHost(strings.Clone(row.Host))}
			w.Expect.Lists[part] = append(w.Expect.Lists[part], policy.Listed{Row: row.Number, Text: strings.Clone(row.Text), Path: strings.Clone(row.Path)})
			return nil
		})
		if err != nil {
			return fmt.Errorf("%s: line %d: %w", w.expect, e.Line, err)
		}
	}
	return nil
}

// checkListHosts warns of URLs in allow-urls that no watched site governs, and fails if that is all of a list.
func (w *watcher) checkListHosts() (gaps []string) {
	isWatched := map[string]bool{"": true}
	for _, origin := range w.origins {
		host, _, _ := weburl.Split(origin)
		isWatched[weburl.CanonicalHost(host)] = true
	}
	strangers, isUsed := map[string][]string{}, map[string]bool{}
	for part := range w.Expect.Lists {
		if isWatched[part.Host] {
			isUsed[part.List] = true
		} else {
			strangers[part.List] = append(strangers[part.List], part.Host)
		}
	}
	for _, list := range slices.Sorted(maps.Keys(strangers)) {
		slices.Sort(strangers[list])
		gap := fmt.Sprintf("The URLs that %s has on %s were not tested, as no such site is watched.", list, prose.List(strangers[list], 3))
		if isUsed[list] {
			w.note("warning: %s", gap)
		} else {
			w.fail(errors.New(gap))
		}
		gaps = append(gaps, gap)
	}
	return gaps
}
