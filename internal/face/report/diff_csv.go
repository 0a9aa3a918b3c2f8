package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/face/sheet"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job"
)

// FlipRows writes a row of CSV for each URL that flips: its own cells, and then what happens to it.
type FlipRows struct {
	*Writer
	Header []string // the list's own; without one, its first row gives the width

	width  int      // of the input
	agents []string // by effect
}

func (r *FlipRows) begin(d *job.DiffResult, first input.Row) {
	header := slices.Clone(r.Header)
	cells := cellsOf(first)
	if len(header) == 0 && len(cells) == 1 {
		header = []string{"url"}
	}
	for len(header) < len(cells) {
		header = append(header, "column "+strconv.Itoa(len(header)+1))
	}
	r.width = len(header)
	for _, e := range d.Effects {
		r.agents = append(r.agents, strings.Join(e.Agents, ", "))
	}
	header = append(header, "closed_for", "opened_for", "rules")
	if d.Request.URLs.Weight != "" {
		header = append(header, "weight")
	}
	r.Write(sheet.AppendRow(nil, header...))
}

func cellsOf(row input.Row) []string {
	if len(row.Cells) == 0 {
		return []string{row.Text}
	}
	return row.Cells
}

// Add writes a URL's row, unless it has no flips, and before the first the header.
func (r *FlipRows) Add(d *job.DiffResult, row input.Row, flips []prove.Flip) error {
	if r.width == 0 {
		r.begin(d, row)
	}
	if len(flips) == 0 {
		return nil
	}
	var closed, opened, rules []string
	for _, f := range flips {
		e := d.Effects[f.Effect]
		if e.Gains {
			opened = append(opened, r.agents[f.Effect])
		} else {
			closed = append(closed, r.agents[f.Effect])
		}
		rule := e.Changes[0][f.Change].Pattern + " (" + changelog.Where(e, f.Change) + ")"
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	own := cellsOf(row)
	cells := make([]string, r.width)
	copied := copy(cells, own)
	for _, list := range [][]string{slices.Compact(closed), slices.Compact(opened), rules} {
		cells = append(cells, strings.Join(list, ", "))
	}
	line := sheet.AppendRow(r.AvailableBuffer(), cells...)
	if d.Request.URLs.Weight != "" {
		line = sheet.WithNumber(line, row.Weight)
	}
	// Cells past the header's go last, where they shift no column.
	if extra := own[copied:]; len(extra) > 0 {
		line = sheet.AppendRow(append(line[:len(line)-1], ','), extra...)
	}
	_, err := r.Write(line)
	return err
}
