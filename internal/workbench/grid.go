package workbench

import (
	"errors"
	"strings"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/prove"
	"github.com/robotsmith/robotsmith/internal/urllist"
)

type gridResult struct {
	URLs []string  `json:"urls"`
	Rows []gridRow `json:"rows"`
}

type gridRow struct {
	Token   string       `json:"token"`
	Purpose string       `json:"purpose"`
	Access  prove.Access `json:"access"`
	Allowed []bool       `json:"allowed"` // for each URL
}

var errEnough = errors.New("enough URLs")

// grid tests the main crawlers on the home page, the tester's URL and the first of the list.
func grid(p listParams) (gridResult, error) {
	const mostURLs = 8
	result, paths := gridResult{}, []string{}
	f, d, err := p.open()
	if err != nil {
		return result, err
	}
	seen := map[string]bool{}
	add := func(row urllist.Row) error {
		if row.Err == nil && !seen[row.Path] {
			seen[row.Path], paths = true, append(paths, row.Path)
		}
		if len(paths) == mostURLs {
			return errEnough
		}
		return nil
	}
	add(urllist.NewRow(0, "/"))
	add(urllist.NewRow(0, p.URL))
	urllist.Read(strings.NewReader(fromPage(p.URLs)), p.Column, add) // the list's own panel shows its errors
	result.URLs = paths

	dir, budget, access := match.NewDirectory(f), newBudget(), map[*match.RuleSet]prove.Access{}
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return c.Main }) {
		m := dir.Matcher(match.Resolve(c.Token, d))
		if access[m.RuleSet] == "" {
			access[m.RuleSet] = budget.Access(m.RuleSet)
		}
		row := gridRow{Token: c.Token, Purpose: c.Purpose, Access: access[m.RuleSet]}
		for _, path := range paths {
			row.Allowed = append(row.Allowed, m.Allowed(path))
		}
		result.Rows = append(result.Rows, row)
	}
	return result, nil
}
