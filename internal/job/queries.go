package job

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// DoubtQueries records that the inputs without queries say nothing of a rule on parameters,
// if one of the patterns is such a rule.
func DoubtQueries(l *account.Ledger, patterns []string) {
	i := slices.IndexFunc(patterns, func(pattern string) bool { return strings.ContainsAny(pattern, "?&=") })
	for _, in := range l.Inputs {
		if in.PathsOnly && i >= 0 {
			l.Doubt(in.Name, fmt.Sprintf("It holds paths without their queries, so it says nothing of a rule on parameters such as %s.", prose.Short(patterns[i])),
				"Give a source that has the queries, or say with --whole that these URLs have none.")
		}
	}
}

// doubtQueriesFor is DoubtQueries for the rules that some crawlers follow.
func doubtQueriesFor(l *account.Ledger, dir *match.Directory, v View) {
	if !lacksQueries(l) {
		return
	}
	var patterns []string
	for _, name := range v.Crawlers() {
		m := dir.Matcher(match.Resolve(name, v.Dialect))
		for rule := range m.Rules() {
			if rule.Line > 0 {
				_, pattern := dir.File.Read(rule.Line, m.Agent.Dialect.Parser())
				patterns = append(patterns, pattern)
			}
		}
	}
	DoubtQueries(l, patterns)
}

func lacksQueries(l *account.Ledger) bool {
	return slices.ContainsFunc(l.Inputs, func(in account.Input) bool { return in.PathsOnly })
}

// showsUnused reports whether a rule that decided nothing in the inputs can be said to be unused.
// Any wildcard may have matched a query.
func showsUnused(l *account.Ledger) bool { return l.IsWhole() && !lacksQueries(l) }
