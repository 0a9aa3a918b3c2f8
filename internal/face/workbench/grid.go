package workbench

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/summary"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

type gridResult struct {
	URLs   []string    `json:"urls"`
	Groups []gridGroup `json:"groups"`
	Rest   gridRow     `json:"rest"` // any crawler without a group of its own
	Ledger ledger      `json:"ledger"`
}

// gridGroup is all the catalogue's crawlers in use for one purpose or, with
// no purpose, the others that the file names.
type gridGroup struct {
	Purpose    string         `json:"purpose"`
	Counts     map[string]int `json:"counts"`     // by access
	Disallowed []int          `json:"disallowed"` // how many, for each URL
	Rows       []gridRow      `json:"rows"`
}

type gridRow struct {
	Token   string       `json:"token"`
	Access  prove.Access `json:"access"`
	Allowed []bool       `json:"allowed"` // for each URL
	Signals []string     `json:"signals"` // for each URL
	Main    bool         `json:"main"`
	Named   bool         `json:"named"` // by the file
	Notes   []string     `json:"notes"`
}

var errEnough = errors.New("enough URLs")

// grid tests every crawler on the whole site and on a few URLs.
func grid(ctx context.Context, p listParams) (gridResult, error) {
	f, d, err := p.open()
	if err != nil {
		return gridResult{}, err
	}
	var l account.Ledger
	dir, err := job.Robots{File: f}.Rules(&l)
	if err != nil {
		return gridResult{}, err
	}
	paths := p.gridPaths(ctx)
	purposes, names := crawlersInUse()
	purposes, names[""] = append(purposes, ""), otherNames(f, names)
	asked := []string{match.Star}
	for _, purpose := range purposes {
		asked = append(asked, names[purpose]...)
	}
	rows, signals := map[string]gridRow{}, signal.Read(f)
	for _, admission := range summary.WhoMayCrawl(dir, d, asked, newBudget(ctx)) {
		rows[admission.Name] = gridRowOf(admission, signals, paths)
	}
	result := gridResult{URLs: paths, Rest: rows[match.Star], Ledger: pageLedger(&l)}
	for _, purpose := range purposes {
		g := gridGroup{Purpose: purpose, Counts: map[string]int{}, Disallowed: make([]int, len(paths))}
		for _, name := range names[purpose] {
			g.add(rows[name])
		}
		if len(g.Rows) > 0 {
			result.Groups = append(result.Groups, g)
		}
	}
	return result, nil
}

func gridRowOf(a summary.Admission, signals *signal.File, paths []string) gridRow {
	row := gridRow{Token: a.Name, Access: a.Access, Named: a.Matcher.IsNamed(), Notes: []string{}}
	if c := crawler.Lookup(a.Name); c != nil {
		row.Main, row.Notes = c.Main, append(row.Notes, c.Notes()...)
	}
	for _, path := range paths {
		row.Allowed = append(row.Allowed, a.Matcher.Allowed(path))
		row.Signals = append(row.Signals, signal.Brief(signals.At(a.Matcher, path)))
	}
	return row
}

func (g *gridGroup) add(row gridRow) {
	g.Rows = append(g.Rows, row)
	g.Counts[string(row.Access)]++
	for i, allowed := range row.Allowed {
		if !allowed {
			g.Disallowed[i]++
		}
	}
}

// gridPaths returns the home page, the tester's URL and the first of the list.
func (p listParams) gridPaths(ctx context.Context) []string {
	const mostPaths = 7
	paths := []string{"/"}
	p.list().Read(ctx, new(account.Ledger), func(row input.Row) error { // these are samples, and the list's own panel has its account
		if !slices.Contains(paths, row.Path) {
			paths = append(paths, row.Path)
		}
		if len(paths) == mostPaths {
			return errEnough
		}
		return nil
	})
	if u, err := weburl.Parse(fromPage(p.URL)); err == nil && !slices.Contains(paths, u.Path) {
		paths = slices.Insert(paths, 1, u.Path)
	}
	return paths
}

// crawlersInUse sorts the catalogue by purpose, with those that owners ask about most at the top.
func crawlersInUse() (purposes []string, tokens map[string][]string) {
	purposes = []string{crawler.Search, crawler.AITraining, crawler.AISearch, crawler.AIUser}
	tokens = map[string][]string{}
	for _, name := range crawler.Purposes() {
		purpose := strings.TrimPrefix(name, "@")
		if !slices.Contains(purposes, purpose) {
			purposes = append(purposes, purpose)
		}
		tokens[purpose] = crawler.Tokens(crawler.Members(name))
	}
	return purposes, tokens
}

// otherNames returns the names in the file that are not those of crawlers in use.
func otherNames(f *syntax.File, inUse map[string][]string) []string {
	var others []string
	seen := map[string]bool{match.Star: true}
	for _, d := range []match.Dialect{match.RFC9309, match.Google} {
		for _, g := range f.Groups(d.Parser()) {
			for _, n := range g.Agents {
				_, value := f.Read(n, d.Parser())
				names := match.Names(value, match.Auto)
				if len(names) == 0 || seen[strings.ToLower(names[0])] {
					continue
				}
				seen[strings.ToLower(names[0])] = true
				if c := match.Resolve(names[0], match.Auto).Crawler; c == nil || !slices.Contains(inUse[c.Purpose], c.Token) {
					others = append(others, names[0])
				}
			}
		}
	}
	return others
}
