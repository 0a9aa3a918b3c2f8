package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/face/report"
)

func (s *session) format() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt ROBOTS",
		Short: "Print the file tidily, with the same meaning",
		Long: `Print the file tidily, with its comments and line ends. No verdict changes in either
dialect, so typos stay: lint --fix mends those.`,
		Example: "  robotsmith fmt robots.txt\n  robotsmith fmt --simplify -w robots.txt",
		Args:    arguments(1, 1),
	}
	write := cmd.Flags().BoolP("write", "w", false, "replace the file, and do not print it")
	simplify := cmd.Flags().Bool("simplify", false, "also remove, and name, the rules that provably change no verdict")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := s.readText(args[0])
		if err != nil {
			return err
		}
		switch problem := lint.WhyUntidied(r.File); {
		case problem != "" && *write:
			return fmt.Errorf("%s is left as it is. %s", r.Name, problem)
		case problem != "":
			s.note("warning: %s is printed as it is. %s", r.Name, problem)
			s.sayFile(r.File)
			return nil
		}
		result := lint.Simplified{File: r.File}
		if *simplify {
			result = lint.Simplify(r.File)
		}
		if !*write {
			s.sayFile(result.File.Tidy())
		} else if err := rewrite(r, result.File.Tidy()); err != nil {
			return err
		}
		s.notes(func(w *report.Writer) { w.SaySimplified(r.Name, r.File, result) })
		return nil
	}
	return cmd
}
