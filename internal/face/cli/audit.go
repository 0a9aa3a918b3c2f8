package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/face/report"
	"github.com/robotsmith/robotsmith/internal/job/audit"
	"github.com/robotsmith/robotsmith/internal/live/guard"
)

func (s *session) audit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit SITE",
		Short: "Check what a live site serves, and what that blocks",
		Long: `Check what a live site serves as its robots.txt, test every URL of its sitemaps, and
look at the home page and a sample of others for blocked assets and hidden noindex.

To find a hidden noindex it fetches some disallowed pages, which is right for a
site's owner. On a site that is not yours, use --skip-disallowed.

It asks under its own name. With --probe it also asks for robots.txt and a page as each
main crawler, to find a server that refuses one. Use that on your own site only.

Exits 1 on a warning or an error, and otherwise 2 if the audit is incomplete.
Ctrl-C prints what it has so far, and exits 2.`,
		Example: "  robotsmith audit https://example.com\n  robotsmith audit example.com --robots public/robots.txt --format json",
		Args:    arguments(1, 1),
	}
	o := audit.Defaults(nil, userAgent())
	expected := cmd.Flags().String("robots", "", "the `FILE` that should be served; report where the meaning differs")
	cmd.Flags().BoolVar(&o.SkipDisallowed, "skip-disallowed", false, "fetch no page that the file disallows")
	cmd.Flags().BoolVar(&o.Probe, "probe", false, "also ask with the main crawlers' User-Agents; for your own site only")
	cmd.Flags().StringVar(&o.Agent, "agent", o.Agent, "the `CRAWLER` whose view to take")
	cmd.Flags().IntVar(&o.Pages, "pages", o.Pages, "how many pages to sample beside the home page")
	cmd.Flags().IntVar(&o.Sitemaps, "sitemaps", o.Sitemaps, "how many sitemaps to read at most")
	cmd.Flags().Float64Var(&o.Rate, "rate", o.Rate, "how many requests to make in a second at most")
	flags, format := newFindingFlags(cmd), formatFlag(cmd, "html")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := errors.Join(flags.check(), checkAgents([]string{o.Agent})); err != nil {
			return err
		}
		if !(o.Rate > 0) || o.Pages < 0 || o.Sitemaps < 0 {
			return errors.New("--rate must be above 0, and --pages and --sitemaps at least 0")
		}
		if *expected != "" {
			r, err := s.readForVerdicts(*expected)
			if err != nil {
				return err
			}
			if err := r.unanswered(); err != nil {
				return err
			}
			o.Expected = r.directory()
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		o.Client, o.Progress = guard.NewClient(guard.AsFirst), progress()
		result, err := audit.Run(ctx, args[0], o)
		o.Progress("")
		if err == nil {
			s.warnOfUnknownName(result.UnknownName)
			err = s.sayAudit(result, flags, format.String())
		}
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		return err
	}
	return cmd
}

// sayAudit writes what --ignore leaves of a report, and sets the exit status by it.
func (s *session) sayAudit(result *audit.Report, flags *findingFlags, format string) error {
	isIgnored := func(f lint.Finding) bool { return flags.ignores(f.Check) }
	result.Findings = slices.DeleteFunc(result.Findings, isIgnored)
	result.Undecided = slices.DeleteFunc(result.Undecided, isIgnored)
	switch format {
	case "html":
		if err := report.AuditHTML(s.Writer, result, s.findingOptions(flags)); err != nil {
			return err
		}
	case "json":
		s.AuditJSON(result, s.findingOptions(flags))
	default:
		s.AuditText(result, s.findingOptions(flags))
	}
	if slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return flags.fails(f.Severity) }) {
		s.found()
	}
	if len(result.Undecided) > 0 && flags.fails(lint.Error) {
		s.undecided()
	}
	return nil
}
