package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
	"github.com/robotsmith/robotsmith/internal/job/watch"
)

// readSites reads the list of a watch afresh, unless it came on standard input. It returns what it left out.
func (w *watcher) readSites() (ledger account.Ledger, err error) {
	if w.sites == "-" && w.addresses != nil {
		return ledger, nil
	}
	if isAddress(w.sites) {
		return ledger, errors.New("SITES is a file with a site on each line, not an address: for one site, pipe its address to watch -")
	}
	list := w.listSource(w.sites, w.column)
	list.sheet, list.holdsSites, list.spansHosts = w.sheet, true, true
	w.addresses = nil
	err = list.each(nil, func(row urllist.Row) error {
		w.addresses = append(w.addresses, strings.Clone(row.Text))
		return nil
	})
	if err == nil && w.addresses == nil {
		err = fmt.Errorf("%s holds no site", w.sites)
	}
	if list.bad > 0 {
		ledger.Miss("", fmt.Sprintf("%s of the list could not be read.", prose.Count(list.bad, "row")), "")
	}
	return ledger, err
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
	for _, e := range expect {
		w.warnOfAgents([]string{e.Agent}, match.Auto)
	}
	w.Expect, err = watch.ReadExpectations(expect, func(name string) (urls []policy.Listed, err error) {
		list := w.listSource(besidePolicy(w.expect, name), "")
		list.spansHosts = true
		err = list.each(nil, func(row urllist.Row) error {
			urls = append(urls, policy.Listed{Row: row.Number, Text: strings.Clone(row.Text), Path: strings.Clone(row.Path)})
			return nil
		})
		return urls, err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", w.expect, err)
	}
	return nil
}
