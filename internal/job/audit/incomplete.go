package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// gaps is what the audit should have read, and did not.
type gaps struct {
	challenged []string // addresses
	unread     []string // what was left when the audit ended early
	siteFiles  []string // the site's other origins whose robots.txt could not be read, each with its cause
	undecided  []string // lint's checks
	unprobed   []string // what could not be learnt by asking as crawlers, in sentences
	noPage     string   // why no page was read, if none was
}

// checkComplete reports the gaps, so that an audit that saw little cannot pass for a clean one.
func (a *auditor) checkComplete(ctx context.Context) {
	incomplete := func(url, format string, args ...any) {
		a.reportUndecided("audit-incomplete", url, format, args...)
	}
	if len(a.gaps.challenged) > 0 {
		incomplete(a.gaps.challenged[0], "A CDN challenged the audit itself, so it could not check %s. That says nothing of what verified crawlers get. Let the User-Agent %s through, and audit again.",
			prose.List(a.gaps.challenged, 3), a.UserAgent)
	}
	if len(a.gaps.undecided) > 0 {
		incomplete(a.response.URL, "The check of the file was cut short, so %s may have missed something. Rules with many wildcards are the usual cause.",
			prose.List(a.gaps.undecided, len(a.gaps.undecided)))
	}
	if len(a.gaps.siteFiles) > 0 {
		incomplete(a.Site, "The site has URLs under another scheme, which this file does not govern. They were not judged, as their own robots.txt could not be read: %s.",
			prose.List(a.gaps.siteFiles, 3))
	}
	switch {
	case len(a.gaps.unread) > 0:
		incomplete(a.Site, "%s before it had read %s. What it did not read may hold mistakes, or none.", whyStopped(ctx), prose.List(a.gaps.unread, 3))
		a.cover("The audit was interrupted, so this report is incomplete.")
	case a.gaps.noPage != "":
		incomplete(a.Site, "No page could be read, so none was checked for blocked assets or noindex: %s.", a.gaps.noPage)
	}
	for _, sentence := range a.gaps.unprobed {
		incomplete(a.Site, "%s", sentence)
	}
}

func whyStopped(ctx context.Context) string {
	cause := context.Cause(ctx)
	switch {
	case asksToWait(cause):
		return fmt.Sprintf("At %v (Retry-After), so the audit stopped", cause)
	case errors.Is(cause, context.DeadlineExceeded):
		return "The audit ran out of time"
	}
	return "The audit was stopped"
}

func asksToWait(err error) bool {
	_, asks := errors.AsType[*download.WaitError](err)
	return asks
}

// stopIfAsked ends the audit if a request failed because the site wants to be left alone.
func (a *auditor) stopIfAsked(address string, err error) {
	if asksToWait(err) {
		a.stop(fmt.Errorf("%s %w", prose.Short(address), err))
	}
}

// leave notes that the audit ended before it had read something.
func (g *gaps) leave(format string, args ...any) {
	g.unread = append(g.unread, fmt.Sprintf(format, args...))
}
