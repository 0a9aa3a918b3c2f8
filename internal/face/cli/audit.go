package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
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
	summary := cmd.Flags().Bool("summary", false, "end JSON with a row that has the outcome, the gaps, who may crawl and what was read")
	flags, format := newFindingFlags(cmd), formatFlag(cmd, "html")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := errors.Join(flags.check(), checkAgent(o.Agent)); err != nil {
			return err
		}
		if crawler.IsPurpose(o.Agent) {
			return fmt.Errorf("--agent %s stands for several crawlers, and an audit takes the view of one: name it", o.Agent)
		}
		if !(o.Rate > 0) || o.Pages < 0 || o.Sitemaps < 0 {
			return errors.New("--rate must be above 0, and --pages and --sitemaps at least 0")
		}
		var ofExpected account.Ledger
		if *expected != "" {
			r, err := s.readRobots(*expected)
			if err == nil {
				o.Expected, err = r.Known(&ofExpected)
			}
			if err != nil {
				return err
			}
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		o.Client, o.Login, o.Progress = guard.NewClient(guard.AsFirst), &s.login, progress()
		o.Ignore, o.FailOn = flags.ignored, flags.failsOn()
		result, err := audit.Run(ctx, args[0], o)
		o.Progress("")
		if err == nil {
			if result.Join(ofExpected); ctx.Err() != nil {
				result.Miss("", "The audit was interrupted.", "")
			}
			switch options := s.findingOptions(flags); format.String() {
			case "html":
				err = report.AuditHTML(s.Writer, result, options)
			case "json":
				s.AuditJSON(result, options, *summary)
			default:
				s.AuditText(result, options)
			}
			return cmp.Or(err, s.conclude(&result.Ledger))
		}
		return err
	}
	return cmd
}
