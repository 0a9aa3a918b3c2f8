package suggest

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// File returns the proposals as a file of their own, for some crawlers or else for all.
func File(proposals []Proposal, agents ...string) *syntax.File {
	if len(agents) == 0 {
		agents = []string{match.Star}
	}
	g := edit.Group{Agents: agents, Rules: Rules(proposals)}
	return syntax.Parse(strings.Join(g.Lines(), "\n") + "\n")
}

// Miss is a given URL on which a file gives the wrong verdict.
type Miss struct {
	URL, Agent string
	match.Verdict
	IsNew bool // a kept URL that was open before
}

// ruleSets is one crawler's rules in one dialect, before and after a change.
type ruleSets struct {
	agent         string
	before, after *match.RuleSet
}

// ruleSetsOf returns the distinct ways in which some crawlers, or else all, read two files in both dialects.
func ruleSetsOf(before, after *syntax.File, agents []string) (all []ruleSets) {
	if len(agents) == 0 {
		agents = compose.Unique(append(edit.Crawlers(before), edit.Crawlers(after)...))
	}
	was, is := match.NewDirectory(before), match.NewDirectory(after)
	seen := map[[2]*match.RuleSet]bool{}
	for _, name := range agents {
		own := match.Resolve(name, match.Auto)
		for _, a := range []match.Agent{own, own.InOtherDialect()} {
			sets := [2]*match.RuleSet{was.Matcher(a).RuleSet, is.Matcher(a).RuleSet}
			if !seen[sets] {
				seen[sets] = true
				all = append(all, ruleSets{name, sets[0], sets[1]})
			}
		}
	}
	return all
}

// Check asks the matcher, in both dialects, for the URLs that a changed file gets wrong for some
// crawlers, or else for any. Each comes once. A kept URL counts as newly closed if it is so to any crawler at all.
func Check(before, after *syntax.File, agents, keep, block []string) (misses []Miss) {
	seen := map[string]bool{}
	note := func(m Miss) {
		if !seen[m.URL] {
			seen[m.URL] = true
			misses = append(misses, m)
		}
	}
	concerned := ruleSetsOf(before, after, agents)
	var closed []Miss
	everyone := slices.Concat(agents, edit.Crawlers(before), edit.Crawlers(after))
	for _, r := range ruleSetsOf(before, after, everyone) {
		for _, url := range keep {
			if v := r.after.Decide(url); !v.Allowed && r.before.Allowed(url) {
				note(Miss{url, r.agent, v, true})
			}
		}
	}
	for _, r := range concerned {
		// A crawler that is shut out is so on purpose, unless it was asked about or is everyone.
		isShutOut := len(agents) == 0 && r.agent != match.Star && !r.before.Allowed("/")
		if r.before.Len() > 0 && !isShutOut {
			for _, url := range keep {
				if v := r.after.Decide(url); !v.Allowed {
					closed = append(closed, Miss{URL: url, Agent: r.agent, Verdict: v})
				}
			}
		}
		for _, url := range block {
			if v := r.after.Decide(url); v.Allowed {
				note(Miss{URL: url, Agent: r.agent, Verdict: v})
			}
		}
	}
	for _, m := range closed {
		note(m)
	}
	return misses
}

// InBoth returns the URLs of block that are kept too, in any spelling, and the others.
func InBoth(keep, block []string) (both, others []string) {
	kept := make(map[string]bool, len(keep))
	for _, url := range keep {
		kept[pathOf(url)] = true
	}
	for _, url := range block {
		if kept[pathOf(url)] {
			both = append(both, url)
		} else {
			others = append(others, url)
		}
	}
	return compose.Unique(both), others
}
