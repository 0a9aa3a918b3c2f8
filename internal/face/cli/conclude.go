package cli

import "github.com/robotsmith/robotsmith/internal/engine/account"

// conclude prints a result's warnings and gaps, and sets the exit status from its outcome.
func (s *session) conclude(l *account.Ledger) error {
	for _, warning := range l.Warnings {
		s.note("warning: %s", warning)
	}
	for _, gap := range l.Gaps {
		s.note("robotsmith: %s", gap.String())
	}
	switch l.Outcome() {
	case account.Found:
		s.found()
	case account.Incomplete:
		s.status = exitFailure
	}
	return nil
}
