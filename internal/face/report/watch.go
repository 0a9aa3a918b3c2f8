package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/face/sheet"
	"github.com/robotsmith/robotsmith/internal/job/watch"
	"github.com/robotsmith/robotsmith/internal/live/history"
)

// WatchText writes a run's records, and their totals.
func (w *Writer) WatchText(records []*watch.Record) {
	for _, r := range records {
		tone := color.Reset
		if r.IsFinding() || r.State == watch.Broken {
			tone = color.FgRed
		}
		w.Say("%s%s %s", Paint(r.Event, tone), strings.Repeat(" ", len(watch.Unchanged)-len(r.Event)+1), r.Site)
		if r.Summary != "" {
			w.Say("  %s", r.Summary)
		}
		for _, line := range r.Details {
			w.Say("    %s", line)
		}
	}
	if len(records) > 0 {
		w.Say("%s", watch.Tally(records))
	}
}

// WatchJSON writes a record on one line. Its rows are streamed, as they may be very many.
func (w *Writer) WatchJSON(r *watch.Record) {
	out := controlEscaper{w.Writer}
	record, _ := json.Marshal(r) // none of these values can fail
	fmt.Fprintf(out, `%s,"changes":[`, bytes.TrimSuffix(record, []byte("}")))
	c := cmp.Or(r.Comparison, &prove.Comparison{})
	comma := ""
	for _, e := range c.Effects {
		for i, agent := range e.Agents {
			for _, change := range e.Changes[i] {
				row, _ := json.Marshal(changelog.NewRow(agent, change))
				fmt.Fprintf(out, "%s%s", comma, row)
				comma = ","
			}
		}
	}
	records, _ := json.Marshal(append([]changelog.RecordRow{}, changelog.RecordRows(*c)...))
	fmt.Fprintf(out, `],"records":%s}`+"\n", records)
}

// WatchCSV writes the table of sites against the main crawlers.
func (w *Writer) WatchCSV(records []*watch.Record) {
	crawlers := crawler.Tokens(crawler.Main())
	w.Write(sheet.AppendRow(nil, slices.Concat([]string{"site", "event", "state", "status", "last_change", "failures", "summary"}, crawlers)...))
	for _, r := range records {
		cells := []string{r.Site, r.Event, r.State, strconv.Itoa(r.Status), "", strconv.Itoa(len(r.Failures)), r.Summary}
		if !r.LastChange.IsZero() {
			cells[4] = r.LastChange.Format(time.RFC3339)
		}
		access := r.Access
		if access == nil {
			access = slices.Repeat([]prove.Access{"unknown"}, len(crawlers))
		}
		for _, a := range access {
			cells = append(cells, string(a))
		}
		w.Write(sheet.AppendRow(nil, cells...))
	}
}

// History lists a site's versions.
func (w *Writer) History(versions []history.Version) {
	rows := [][]string{{"VERSION", "TIME", "STATUS", "EVENT", "SUMMARY"}}
	for _, v := range versions {
		status := "none"
		if v.Status != 0 {
			status = strconv.Itoa(v.Status)
		}
		rows = append(rows, []string{strconv.Itoa(v.Number), watch.Clock(v.Time), status, v.Event, v.Summary})
	}
	w.sayTable(rows, 0)
}
