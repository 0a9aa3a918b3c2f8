package report

import (
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
)

// Catalogue writes crawlers as a table.
func (w *Writer) Catalogue(crawlers []*crawler.Crawler) {
	rows := [][]string{{"TOKEN", "OPERATOR", "PURPOSE", "NOTES"}}
	for _, c := range crawlers {
		notes := c.Notes()
		for _, token := range c.Fallbacks {
			notes = append(notes, "falls back to "+token)
		}
		rows = append(rows, []string{c.Token, c.Operator, c.Purpose, strings.Join(notes, "; ")})
	}
	w.sayTable(rows, 0)
}

// CatalogueJSON writes one object for each crawler.
func (w *Writer) CatalogueJSON(crawlers []*crawler.Crawler) {
	for _, c := range crawlers {
		w.SayJSON(c)
	}
}
