package report

import (
	"strconv"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/editing/tidy"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// SaySimplified names every rule that was removed and what could not be judged, and gives the lines before and after.
func (w *Writer) SaySimplified(name string, s tidy.Result) {
	for _, l := range s.Removed {
		place := name
		if l.Number > 0 {
			place += ":" + strconv.Itoa(l.Number)
		}
		w.Say("%s: removed, as it changes no verdict: %s", place, prose.Short(l.Record()))
	}
	if s.GaveUp {
		w.Say("warning: some rules have too many wildcards to judge, and are kept")
	}
	if len(s.Unchecked) > 0 && len(s.Removed) > 0 {
		w.Say("warning: %s could not finish, so a removed rule may have been a mistake to mend", prose.List(s.Unchecked, Few))
	}
	w.Say("%s: %s", name, s.Words())
}

// SaySkipped names the lines that a policy could not carry over. Of those that no crawler reads, it names the first.
func (w *Writer) SaySkipped(name string, skipped []policy.Skipped) {
	const mostUnread = 2 * Few
	unread := 0
	for _, line := range skipped {
		if line.Reason == policy.Unread {
			unread++
		}
		if line.Reason != policy.Unread || unread <= mostUnread {
			w.Say("%s:%d: line %[2]d is not carried over, as %s: %s", name, line.Line, line.Reason, line.Text)
		}
	}
	if unread > mostUnread {
		w.Say("%s: nor are %d more lines that crawlers skip", name, unread-mostUnread)
	}
}
