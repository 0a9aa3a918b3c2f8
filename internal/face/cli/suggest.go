package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/face/report"
	"github.com/robotsmith/robotsmith/internal/face/save"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/job/suggest"
)

func (s *session) suggest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest [ROBOTS]",
		Short: "Find few rules that close unwanted URLs and spare the kept ones",
		Long: `Find few rules that close the URLs of --block and spare those of --keep. With --logs, rank
the folders and parameters that take crawlers' requests and hold no kept URL. -o writes
ROBOTS with the rules. Exits 1 if a URL is in both lists, or does not come out right.`,
		Example: "  robotsmith suggest --keep pages.csv --block junk.txt\n  robotsmith suggest robots.txt --keep pages.csv --logs access.log -o new.txt",
		Args:    arguments(0, 1),
	}
	flags := cmd.Flags()
	keep := flags.StringArray("keep", nil, "a list, export or sitemap `FILE` of URLs that must stay open; may be repeated")
	block := flags.StringArray("block", nil, "a list, export or sitemap `FILE` of URLs to close; may be repeated")
	logs := flags.StringArray("logs", nil, "an access `LOG` to find wasted requests in; may be repeated")
	data := s.newDataFlags(cmd).forLists().forLogs()
	top := flags.Int("top", 10, "propose at most `N` folders and parameters from the logs")
	output := flags.StringP("output", "o", "", "write ROBOTS with the rules, or else the rules alone, to `FILE`")
	agents := agentFlag(cmd, "a crawler to close the URLs to; may be repeated (default: all)")
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case len(*block)+len(*logs) == 0:
			return errors.New("say what to close: give --block FILE or --logs LOG")
		case len(*keep) == 0:
			return errors.New("say what must stay open: give --keep FILE, such as your sitemap or an export of the pages that earn")
		case *top < 1:
			return errors.New("--top must be at least 1")
		case *output == "-":
			return errors.New("-o takes a file's name: standard output is for the proposals")
		}
		if err := cmp.Or(data.parse(), refuseOverwrite(*output, slices.Concat(*keep, *block, *logs)...)); err != nil {
			return err
		}
		if _, err := os.Stat(*output); err == nil && len(args) == 0 {
			return fmt.Errorf("%s exists, and would lose its lines: give it as ROBOTS too, to add to it", *output)
		}
		request := suggest.Request{Agents: *agents, Most: *top, Sources: suggest.NewSources(), Block: data.lists(*block...)}
		request.Sources.Lists, request.Sources.Logs = []input.Lists{data.lists(*keep...)}, data.logs(*logs)
		if len(args) > 0 {
			if request.Robots, err = s.readRobots(args[0]); err != nil {
				return err
			}
		}
		result, err := suggest.Run(cmd.Context(), request)
		switch {
		case err != nil:
			return err
		case result.Plan == nil:
			s.conclude(&result.Ledger)
			return errors.New("nothing is proposed, since a rule might close a URL that was not seen")
		case format.String() == "json":
			s.ProposalsJSON(result.Plan)
		default:
			s.Proposals(result.Plan)
		}
		s.notes(func(w *report.Writer) { w.PlanNotes(result.Plan) })
		return cmp.Or(s.conclude(&result.Ledger), s.savePlan(result.Plan, *output))
	}
	return cmd
}

func (s *session) savePlan(plan *suggest.Plan, name string) error {
	switch {
	case name == "":
		return nil
	case plan.ClosesKept():
		return fmt.Errorf("%s is not written, since it would close a kept URL", name)
	case len(plan.Objections) > 0:
		return fmt.Errorf("%s is not written, since the rules may do more than was asked", name)
	}
	if err := save.File(name, []byte(plan.File.String())); err != nil {
		return err
	}
	s.note("Wrote %s.", name)
	return nil
}
