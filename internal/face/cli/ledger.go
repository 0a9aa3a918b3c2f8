package cli

import (
	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/face/report"
)

// exitStatuses is all that turns a result into an exit status. An error is incomplete too.
var exitStatuses = map[account.Outcome]int{account.Clean: 0, account.Found: 1, account.Incomplete: 2}

// conclude ends a command with the account of its job.
func (s *session) conclude(l *account.Ledger) error {
	s.outcome = l.Outcome()
	if s.report != nil && s.isText {
		s.SayLedger(l) // the file will be read far from the terminal
	}
	s.notes(func(w *report.Writer) { w.SayLedger(l) })
	return nil
}
