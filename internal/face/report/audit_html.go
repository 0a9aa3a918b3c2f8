package report

import (
	"io"
	"slices"

	"github.com/robotsmith/robotsmith/internal/face/handout"
	"github.com/robotsmith/robotsmith/internal/job/audit"
)

// AuditHTML writes an audit as a report to hand over. No option hides that it is incomplete.
func AuditHTML(w io.Writer, result *audit.Report, o FindingOptions) error {
	a := handout.Audited{Site: result.Site, Made: result.Made, Access: result.Access}
	a.Coverage = slices.Concat([]string{result.SchemeNote}, result.Coverage)
	tally := findingTally{FindingOptions: o}
	for _, f := range result.Findings {
		if tally.count(f.Severity) {
			a.Findings = append(a.Findings, handout.Finding(result.Row(f)))
		}
	}
	for _, f := range result.Undecided {
		a.Gaps = append(a.Gaps, f.Message)
	}
	a.Summary = tally.summary()
	return handout.Audit(w, a)
}
