package report

import (
	"io"

	"github.com/robotsmith/robotsmith/internal/face/handout"
	"github.com/robotsmith/robotsmith/internal/job/audit"
)

// AuditHTML writes an audit as a report to hand over. No option hides that it is incomplete.
func AuditHTML(w io.Writer, result *audit.Report, o FindingOptions) error {
	a := handout.Audited{Ledger: &result.Ledger, Site: result.Site, Made: result.Made, Access: result.Access}
	a.Coverage = auditCoverage(result)
	tally := findingTally{FindingOptions: o}
	for _, f := range result.Findings {
		if tally.count(f.Severity) {
			a.Findings = append(a.Findings, f)
		}
	}
	a.Summary = tally.summary(&result.Ledger)
	return handout.Audit(w, a)
}
