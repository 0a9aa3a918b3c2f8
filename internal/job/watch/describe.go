package watch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// Warning is a warning or an error of lint that the earlier file did not have.
type Warning struct {
	Check    string `json:"check"`
	Severity string `json:"severity"`
	Line     int    `json:"line"`
	Message  string `json:"message"`
}

func compare(before *download.Response, after *match.Directory) prove.Comparison {
	return prove.NewBudget(prove.DefaultSteps).CompareExactly(before.Directory(), after, nil, match.Auto)
}

// differs is true unless the meaning is proved the same.
func differs(c prove.Comparison) bool {
	return len(c.Effects)+len(c.Undecided)+len(c.Records) > 0 || c.RecordsAreCut
}

func (v *visit) detail(format string, args ...any) {
	v.Details = append(v.Details, fmt.Sprintf(format, args...))
}

// describe puts a comparison with an earlier version into the record.
func (v *visit) describe(number int, before *download.Response, c prove.Comparison) {
	v.ComparedWith, v.Comparison, v.Undecided = number, &c, c.Undecided
	v.Loses = slices.ContainsFunc(c.Effects, func(e prove.Effect) bool { return !e.Gains })
	sections, notes := changelog.Sections(c), changelog.FirstNotes(c, false)
	v.sumUp(sections, notes, c.Records)
	v.listSections(sections)
	if len(sections) > 0 || len(notes) > 1 {
		v.Details = append(v.Details, notes...)
	}
	if len(c.Undecided) > 0 {
		v.say("The comparison is undecided for %s, so more may have changed.", prose.Agents(c.Undecided))
	}
	v.listWarnings(before.File(), v.served.File())
}

// sumUp words the gravest part of a change, and the first changed signal.
func (v *visit) sumUp(sections []changelog.Section, notes []string, records []prove.Record) {
	firstSignal := slices.IndexFunc(records, prove.Record.IsSignal)
	switch {
	case len(sections) > 0 && sections[0].ClosesAll:
		v.say("%s.", changelog.Heading(sections[0].Effect))
	case len(sections) > 0:
		items, more := sections[0].Items(false, prose.Short)
		if more += len(items) - 1; more > 0 {
			items[0] += fmt.Sprintf("; and %d more", more)
		}
		v.say("%s %s.", changelog.Heading(sections[0].Effect), items[0])
	case firstSignal >= 0:
	case len(notes) == 1:
		v.say("%s.", strings.TrimSuffix(notes[0], "."))
	case len(notes) > 1:
		v.say("Sitemaps, delays or signals changed.")
	}
	if firstSignal >= 0 {
		v.say("%s.", changelog.Note(records[firstSignal]))
	}
}

func (v *visit) listSections(sections []changelog.Section) {
	shown := changelog.HowMany(len(sections), mostDetails, false)
	for _, s := range sections[:shown] {
		v.detail("%s", changelog.Heading(s.Effect))
		if s.Shared != "" {
			v.detail("  %s", s.Shared)
		}
		items, more := s.Items(false, prose.Short)
		for _, item := range items {
			v.detail("  %s", item)
		}
		if more > 0 {
			v.detail("  and %d more", more)
		}
	}
	v.countRest(len(sections)-shown, "list")
}

// mostDetails bounds each kind of detail in words. JSON has them all.
const mostDetails = 5

func (v *visit) countRest(count int, noun string) {
	if count > 0 {
		v.detail("And %s, in --format json.", prose.Count(count, "more "+noun))
	}
}

// listWarnings knows a finding by its check and the text of its line, since lines move. A file may be nil.
func (v *visit) listWarnings(before, after *syntax.File) {
	found, undecided := warningsOf(after)
	if len(found) > 0 {
		known := map[string]int{}
		old, _ := warningsOf(before)
		for _, f := range old {
			known[identity(before, f)]++
		}
		for _, f := range found {
			key := identity(after, f)
			known[key]--
			if known[key] < 0 {
				v.Warnings = append(v.Warnings, Warning{f.Check, f.Severity.String(), f.Line, f.Message})
			}
		}
	}
	shown := changelog.HowMany(len(v.Warnings), mostDetails, false)
	for _, w := range v.Warnings[:shown] {
		where := ""
		if w.Line > 0 {
			where = fmt.Sprintf(" on line %d", w.Line)
		}
		v.detail("New %s%s [%s]: %s", w.Severity, where, w.Check, w.Message)
	}
	v.countRest(len(v.Warnings)-shown, "new warning")
	if len(undecided) > 0 {
		v.detail("Undecided, so there may be more warnings: %s.", prose.List(undecided, len(undecided)))
	}
}

func warningsOf(f *syntax.File) (warnings []lint.Finding, undecided []string) {
	if f == nil {
		return nil, nil
	}
	result := lint.Run(f, lint.Options{})
	for _, finding := range result.Findings {
		if finding.Severity >= lint.Warning {
			warnings = append(warnings, finding)
		}
	}
	return warnings, result.Undecided
}

func identity(f *syntax.File, finding lint.Finding) string {
	if finding.Line == 0 {
		return finding.Check
	}
	return finding.Check + "\n" + strings.TrimSpace(f.Text(finding.Line))
}
