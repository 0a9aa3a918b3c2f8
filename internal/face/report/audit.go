package report

import (
	"fmt"

	"github.com/fatih/color"

	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/job/audit"
)

// AuditText writes an audit's errors, warnings and notes, and then what it read.
func (w *Writer) AuditText(result *audit.Report, o FindingOptions) {
	tally := findingTally{FindingOptions: o}
	listed, notes, rest := tally.arrange(result.Findings)
	for _, f := range listed {
		w.sayAuditFinding(result.Row(*f))
	}
	if rest != "" {
		w.Say("%s", rest)
	}
	for _, ofCheck := range notes {
		w.sayAuditFinding(result.Row(*ofCheck[0]))
		if len(ofCheck) > 1 {
			w.Say("  %s", moreNotes(ofCheck))
		}
	}
	for _, f := range result.Undecided {
		if f.Severity < o.Least {
			w.Say("undecided: %s", f.Message)
		}
	}
	sumUpAudit(result, &tally, func(format string, args ...any) { w.Say(format, args...) })
}

// AuditJSON writes an audit's findings. As the stream holds nothing else, the summary goes aside.
func (w *Writer) AuditJSON(result *audit.Report, o FindingOptions) {
	tally := findingTally{FindingOptions: o}
	for _, f := range result.Findings {
		if tally.count(f.Severity) {
			w.SayJSON(result.Row(f))
		}
	}
	for _, f := range result.Undecided {
		o.Aside("undecided: %s", f.Message)
	}
	sumUpAudit(result, &tally, o.Aside)
}

func (w *Writer) sayAuditFinding(f audit.Row) {
	where := f.URL
	if f.Line > 0 {
		where = fmt.Sprintf("%s (robots.txt line %d)", f.URL, f.Line)
	}
	w.Say("%s: %s %s\n  %s", Severity(f.Severity), Paint(where, color.Bold), Paint("["+f.Check+"]", color.Faint), f.Message)
	if f.Text != "" {
		w.Say("  %d | %s", f.Line, f.Text)
	}
}

func sumUpAudit(result *audit.Report, tally *findingTally, say func(format string, args ...any)) {
	say("%s", tally.summary())
	if len(result.Access) > 0 {
		say("\nWho may crawl")
	}
	for _, access := range []prove.Access{prove.Open, prove.PartlyClosed, prove.Closed, prove.NotKnown} {
		if agents := result.Access[access]; len(agents) > 0 {
			say("  %s: %s", access, everyOne(agents))
		}
	}
	say("\nWhat was read")
	if result.SchemeNote != "" {
		say("  %s", result.SchemeNote)
	}
	for _, line := range result.Coverage {
		say("  %s", line)
	}
	say("\nAudit of %s, made at %s.", result.Site, result.Made)
}
