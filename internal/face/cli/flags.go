package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/explain"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// choice is a flag that takes one of a few words.
type choice struct {
	words []string
	index int
}

func (c *choice) String() string { return c.words[c.index] }

func (c *choice) Type() string { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	i := slices.Index(c.words, strings.ToLower(word))
	if i < 0 {
		return errors.New(prose.Choices(word, c.words))
	}
	c.index = i
	return nil
}

// choiceFlag adds a flag whose default is words[index].
func choiceFlag(cmd *cobra.Command, name, usage string, index int, words ...string) *choice {
	c := &choice{words, index}
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, func() []string { return words })
	return c
}

func formatFlag(cmd *cobra.Command, others ...string) *choice {
	return choiceFlag(cmd, "format", "how to write the results", 0, append([]string{"text", "json"}, others...)...)
}

func dialectFlag(cmd *cobra.Command) func() match.Dialect {
	c := choiceFlag(cmd, "dialect", "how to read the file; auto is as each crawler does", int(match.Auto), match.DialectNames...)
	return func() match.Dialect { return match.Dialect(c.index) }
}

// crawlerNames is a flag that may repeat, and in which a purpose stands for its crawlers.
type crawlerNames struct{ typed, expanded []string }

func (c *crawlerNames) String() string { return strings.Join(c.typed, ", ") }

func (c *crawlerNames) Type() string { return "CRAWLER" }

func (c *crawlerNames) Set(name string) (err error) {
	c.typed = append(c.typed, name)
	c.expanded, err = crawler.Expand(c.typed)
	return err
}

func agentFlag(cmd *cobra.Command, usage string) *[]string {
	names := &crawlerNames{}
	cmd.Flags().Var(names, "agent", usage+"; a purpose such as @ai-training stands for its crawlers")
	complete(cmd, "agent", func() []string { return append(crawler.Purposes(), crawler.Tokens(crawler.All())...) })
	return &names.expanded
}

// checkAgents refuses names that would silently be taken for an unknown crawler.
func checkAgents(agents []string) error {
	for _, agent := range agents {
		switch {
		case strings.TrimSpace(agent) == "":
			return errors.New("--agent is empty: use '*' for any crawler without a group of its own")
		case crawler.IsPurpose(agent):
			return fmt.Errorf("--agent %s stands for several crawlers, and this command takes the view of one: name it", agent)
		case strings.Contains(agent, ",") && !crawler.IsHeader(agent):
			return fmt.Errorf("--agent %q is a list: repeat the flag for each crawler", agent)
		}
	}
	return nil
}

// warnOfAgents warns of each name that looks like a slip for a known crawler's,
// unless one of the files vouches for it.
func (s *session) warnOfAgents(agents []string, d match.Dialect, dirs ...*match.Directory) {
	for _, name := range agents {
		s.warnOfUnknownName(explain.CheckNameIn(match.Resolve(name, d), dirs...))
	}
}

// warnOfUnknownName passes over a name that is near no known one: it is the user's own crawler.
func (s *session) warnOfUnknownName(unknown *explain.UnknownName) {
	if unknown != nil && len(unknown.Near) > 0 {
		s.note("warning: %s", unknown.Warning())
	}
}

// complete offers words for a flag. They are listed only when a shell asks.
func complete(cmd *cobra.Command, flag string, words func() []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return words(), cobra.ShellCompDirectiveNoFileComp
	}))
}

const unbounded = -1

// arguments checks their number, and shows the usage line if it is wrong.
func arguments(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest || most != unbounded && len(args) > most {
			return fmt.Errorf("wrong number of arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
}
