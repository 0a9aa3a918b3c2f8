package prove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/crawler"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// Comparison is what changes for crawlers between two files.
type Comparison struct {
	Effects   []Effect // losses for search crawlers first, then other losses, then gains
	Undecided []string // the agents for which Effects may be incomplete
	Notes     []string // changed sitemaps and delays, which alter no verdict
}

// Effect is the same losses, or the same gains, for some crawlers.
type Effect struct {
	Agents  []string
	Gains   bool
	Changes [][]Change // for each agent; they differ only in line numbers
}

// Compare proves what changes for the given agents or, with none, for every crawler.
func (b *Budget) Compare(before, after *syntax.File, agents []string, d match.Dialect) Comparison {
	dirs := [2]*match.Directory{match.NewDirectory(before), match.NewDirectory(after)}
	candidates := candidatesFor(dirs, agents, d)
	type outcome struct {
		changes   []Change
		complete  bool
		signature string
	}
	outcomes := map[[2]*match.RuleSet]outcome{}
	signatures := map[string]string{} // by agent, in lower case
	var c Comparison
	effects := map[string]int{} // by signature
	for _, agent := range candidates {
		a := match.Resolve(agent.name, d)
		var pair [2]*match.RuleSet
		if !b.Spent() {
			pair = [2]*match.RuleSet{dirs[0].Matcher(a).RuleSet, dirs[1].Matcher(a).RuleSet}
		}
		o, known := outcomes[pair]
		if !known && pair[0] != nil {
			o.changes, o.complete = b.changes(side{before, pair[0]}, side{after, pair[1]})
			o.signature = signature(o.changes)
			outcomes[pair] = o
		}
		if !o.complete {
			o.signature += "undecided"
		}
		signatures[strings.ToLower(agent.name)] = o.signature
		if agent.coveredBy != "" && signatures[strings.ToLower(agent.coveredBy)] == o.signature {
			continue
		}
		if !o.complete {
			c.Undecided = append(c.Undecided, agent.name)
		}
		c.add(effects, agent.name, o.changes)
	}
	slices.SortStableFunc(c.Effects, func(a, b Effect) int { return cmp.Compare(a.order(), b.order()) })
	c.Notes = append(sitemapNotes(before, after), delayNotes(dirs, candidates, d)...)
	return c
}

// add files an agent's losses and gains with those of agents that have the same.
func (c *Comparison) add(effects map[string]int, agent string, changes []Change) {
	for _, gains := range []bool{false, true} {
		part := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.After.Allowed != gains })
		if len(part) == 0 {
			continue
		}
		key := signature(part)
		if _, ok := effects[key]; !ok {
			effects[key] = len(c.Effects)
			c.Effects = append(c.Effects, Effect{Gains: gains})
		}
		e := &c.Effects[effects[key]]
		e.Agents, e.Changes = append(e.Agents, agent), append(e.Changes, part)
	}
}

func signature(changes []Change) string {
	var s strings.Builder
	for _, c := range changes {
		s.WriteString(c.After.String() + "\n" + c.Pattern + "\n" + c.URL + "\n")
	}
	return s.String()
}

func (e Effect) order() int {
	switch {
	case e.Gains:
		return 2
	case slices.ContainsFunc(e.Agents, isSearch):
		return 0
	}
	return 1
}

// isSearch counts * in, as it stands for most search crawlers.
func isSearch(agent string) bool {
	c := match.Resolve(agent, match.Auto).Crawler
	return agent == match.Star || c != nil && c.Purpose == crawler.Search
}
