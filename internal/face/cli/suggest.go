package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/face/report"
	"github.com/robotsmith/robotsmith/internal/face/save"
	"github.com/robotsmith/robotsmith/internal/input/accesslog"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
	"github.com/robotsmith/robotsmith/internal/input/urllist"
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
	logOptions := logFlags(cmd)
	column := flags.String("column", "", "the `COLUMN` of the lists that holds the URLs: a heading, a number from 1, or \"line\" for whole lines")
	sheet := flags.String("sheet", "", "the `SHEET` of a workbook, or the file of a .zip, that the lists are read from")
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
		if err := checkAgents(*agents); err != nil {
			return err
		}
		options, err := logOptions()
		if err != nil {
			return err
		}
		if slices.ContainsFunc(slices.Concat(*keep, *block, *logs), func(name string) bool { return isSameFile(name, *output) }) {
			return fmt.Errorf("-o would write over %s, which is a list or a log: give another name", *output)
		}
		if len(args) == 0 && *output != "" && exists(*output) {
			return fmt.Errorf("%s exists, and would lose its lines: give it as ROBOTS too, to add to it", *output)
		}
		request := suggest.Request{Agents: *agents, Most: *top}
		identifier := &accesslog.Identifier{}
		if len(args) > 0 {
			r, err := s.readText(args[0])
			if err != nil {
				return err
			}
			request.File = r.File
			identifier = accesslog.NewIdentifier(r.directory())
			s.warnOfAgents(*agents, match.Auto, r.directory())
		} else {
			s.warnOfAgents(*agents, match.Auto)
		}
		if request.Keep, err = s.readLists(*keep, *column, *sheet); err != nil {
			return err
		}
		if request.Block, err = s.readLists(*block, *column, *sheet); err != nil {
			return err
		}
		if len(*logs) > 0 {
			if request.Logs, err = s.readLogsAndAssets(logSource{*logs, *agents, options, identifier}); err != nil {
				return err
			}
		}
		if s.status == exitFailure {
			return errors.New("nothing is proposed, since a rule might close a URL that could not be read")
		}
		plan, err := suggest.Make(cmd.Context(), request)
		if err != nil {
			return err
		}
		if format.String() == "json" {
			s.ProposalsJSON(plan)
		} else {
			s.Proposals(plan)
		}
		s.notes(func(w *report.Writer) { w.PlanNotes(plan) })
		if len(plan.Both)+len(plan.Misses) > 0 {
			s.found()
		}
		return s.savePlan(plan, *output)
	}
	return cmd
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func (s *session) readLists(names []string, column, sheet string) (urls []string, err error) {
	for _, name := range names {
		list := s.listSource(name, column)
		list.sheet = sheet
		err := list.each(nil, func(row urllist.Row) error {
			urls = append(urls, row.Path)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return urls, nil
}

// readLogsAndAssets returns the crawlers' requests, and the styles, scripts and sitemaps that anyone
// asked for: often only browsers do.
func (s *session) readLogsAndAssets(logs logSource) (*inventory.Site, error) {
	site := &inventory.Site{}
	_, err := s.addRequests(site, logs, func(r accesslog.Request) {
		if suggest.IsVital(r.URL) {
			site.AddURL(r.URL, 0)
		}
	})
	return site, err
}

func (s *session) savePlan(plan *suggest.Plan, name string) error {
	switch {
	case name == "":
		return nil
	case plan.ClosesKept():
		return fmt.Errorf("%s is not written, since it would close a kept URL", name)
	}
	if err := save.File(name, []byte(plan.File.String())); err != nil {
		return err
	}
	s.note("Wrote %s.", name)
	return nil
}
