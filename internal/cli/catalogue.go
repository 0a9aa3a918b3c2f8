package cli

import (
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/policy"
)

func (s *session) crawlers() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "crawlers [QUERY]",
		Short:   "Search the catalogue of crawlers",
		Long:    "Search the catalogue of crawlers by name, operator and purpose. Purposes are model-labelled.",
		Example: "  robotsmith crawlers openai\n  robotsmith crawlers ai-training --format json",
	}
	format := formatFlag(cmd)
	cmd.Run = func(_ *cobra.Command, args []string) {
		query := strings.Join(args, " ")
		found := crawler.Find(query)
		if len(found) == 0 {
			s.note("No crawler in the catalogue matches %q.", query)
			return
		}
		rows := [][]string{{"TOKEN", "OPERATOR", "PURPOSE", "NOTES"}}
		for _, c := range found {
			if format.String() == "json" {
				s.sayJSON(c)
			}
			notes := c.Notes()
			for _, token := range c.Fallbacks {
				notes = append(notes, "falls back to "+token)
			}
			rows = append(rows, []string{c.Token, c.Operator, c.Purpose, strings.Join(notes, "; ")})
		}
		if format.String() == "text" {
			s.sayTable(rows)
		}
	}
	return cmd
}

func (s *session) presets() *cobra.Command {
	return &cobra.Command{
		Use:     "presets",
		Short:   "List the presets, and what each does",
		Example: "  robotsmith presets\n  robotsmith generate --preset woocommerce --preset block-ai-training",
		Args:    arguments(0, 0),
		Run: func(*cobra.Command, []string) {
			for _, p := range policy.Presets() {
				s.say("%s\n  %s", paint(p.Name, color.Bold), p.About)
				if p.Where != "" {
					s.say("  %s", p.Where)
				}
			}
		},
	}
}
