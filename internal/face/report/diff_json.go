package report

import "github.com/robotsmith/robotsmith/internal/engine/changelog"

type changeRow struct {
	changelog.Row
	OldStatus string   `json:"old_status,omitempty"`
	NewStatus string   `json:"new_status,omitempty"`
	Weight    *float64 `json:"weight,omitempty"`
}

// DiffJSON writes a row for each change and crawler, and then for each page that is harmed.
func (w *Writer) DiffJSON(d Diff) {
	before, after := d.Request.Old.Status(), d.Request.New.Status()
	for n, e := range d.Effects {
		for i, agent := range e.Agents {
			for j, c := range e.Changes[i] {
				row := changeRow{Row: changelog.NewRow(agent, c), OldStatus: before, NewStatus: after}
				if d.Flips != nil {
					sum := d.Flips.Effects[n].Of(j, e.Dialects[i])
					row.Flips = new(sum.Count)
					if d.Unit != "" {
						row.Weight = new(sum.Weight())
					}
				}
				if w.SayJSON(row) != nil {
					return
				}
			}
		}
	}
	w.lossesJSON(d)
	if !d.Request.Records {
		return
	}
	if before+after != "" {
		w.SayJSON(changelog.RecordRow{Record: "status", Old: before, New: after})
	}
	for _, row := range changelog.RecordRows(d.Comparison) {
		w.SayJSON(row)
	}
}
