package report

import (
	"fmt"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/job"
)

// lossesOutline writes the pages that a change harms, under the sentence on each loss.
func (w *Writer) lossesOutline(d Diff, o outline) {
	losses := d.Losses[:changelog.HowMany(len(d.Losses), 2*Few, d.All)]
	for _, loss := range losses {
		w.Say("%s", o.heading(loss.Sentence, false))
		w.Say(o.item, o.plain("for "+prose.Agents(loss.Agents)))
		shown := changelog.HowMany(len(loss.Pages), Few, d.All)
		for _, lack := range loss.Pages[:shown] {
			line := o.code(d.Crawl.PathOf(lack.Page))
			if len(lack.Needs) > 0 {
				var needs []string
				for _, need := range lack.Needs {
					needs = append(needs, o.code(d.Crawl.PathOf(need)))
				}
				line += " needs " + prose.List(needs, changelog.HowMany(len(needs), 1, d.All))
			}
			w.Say(o.subItem, line)
		}
		if shown < len(loss.Pages) {
			w.Say(o.subItem, fmt.Sprintf(o.more, len(loss.Pages)-shown))
		}
	}
	if more := len(d.Losses) - len(losses); more > 0 {
		w.Say(o.closing, fmt.Sprintf(o.more, more))
	}
}

type harmedRow struct {
	Stranded  string   `json:"stranded,omitempty"`
	Buried    string   `json:"buried,omitempty"`
	LosesNeed string   `json:"loses_need,omitempty"`
	Needs     []string `json:"needs,omitempty"`
	Agents    []string `json:"agents"`
	Patterns  []string `json:"patterns"`
	Seen      string   `json:"seen"`
}

// lossesJSON writes a row for each page and each harm that it suffers.
func (w *Writer) lossesJSON(d Diff) {
	if len(d.Losses) == 0 {
		return
	}
	seen := d.Crawl.Seen()
	for _, p := range d.HarmedPages(job.Stranded) {
		w.SayJSON(harmedRow{Stranded: p.URL, Agents: p.Agents, Patterns: p.Patterns, Seen: seen})
	}
	for _, p := range d.HarmedPages(job.Buried) {
		w.SayJSON(harmedRow{Buried: p.URL, Agents: p.Agents, Patterns: p.Patterns, Seen: seen})
	}
	for _, p := range d.HarmedPages(job.LosesNeed) {
		w.SayJSON(harmedRow{LosesNeed: p.URL, Needs: p.Needs, Agents: p.Agents, Patterns: p.Patterns, Seen: seen})
	}
}
