package prove

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Comparison is what changes for crawlers between two files.
type Comparison struct {
	Effects       []Effect // losses for search crawlers first, then other losses, then gains
	Undecided     []string // the agents for which Effects may be incomplete
	Records       []Record
	RecordsAreCut bool // there were too many to compare for every crawler
}

// Effect is the same losses, or the same gains, for some crawlers.
type Effect struct {
	Agents    []string
	Dialects  []match.Dialect // for each agent
	Changes   [][]Change      // for each agent; they differ only in line numbers
	Gains     bool
	ClosesAll bool // the crawlers may now fetch nothing; only CompareExactly says so
}

// Differs is true unless the two files are proved to mean the same.
func (c Comparison) Differs() bool {
	return len(c.Effects)+len(c.Undecided)+len(c.Records) > 0 || c.RecordsAreCut
}

// Compare proves whether anything changes for the given agents or, with none, for every
// crawler. It gives an example for each rule that changes a verdict, which can take a
// hundredth of the time that CompareExactly does.
func (b *Budget) Compare(before, after *syntax.File, agents []string, d match.Dialect) Comparison {
	return b.newComparer(match.NewDirectory(before), match.NewDirectory(after)).compare(agents, d)
}

// CompareExactly also says just where each change is. For each crawler
// that is not undecided, a URL flips exactly if a change covers it, and in that direction.
func (b *Budget) CompareExactly(before, after *match.Directory, agents []string, d match.Dialect) Comparison {
	c := b.newComparer(before, after)
	c.isExact, c.spare = true, NewBudget(b.left/5).Until(b.ctx)
	return c.compare(agents, d)
}

// comparer is one comparison under way.
type comparer struct {
	Comparison
	budget   *Budget
	spare    *Budget // for shortening an answer, which must not leave another undecided
	isExact  bool
	versions [2]*version
	outcomes map[[2]*selection]*outcome
	heads    map[[2]*part][]string
	effects  map[string]int // places in Effects, from 1, by signature
}

// outcome is the losses, and then the gains, between two selections. Thousands of crawlers may share it.
type outcome struct {
	changes  [2][]Change
	effects  [2]int // places in Comparison.Effects, from 1; 0 for no change
	complete bool
}

// unchanged is the outcome for most crawlers.
var unchanged = &outcome{complete: true}

func (b *Budget) newComparer(before, after *match.Directory) *comparer {
	contents := map[string]int{}
	return &comparer{
		budget:   b,
		versions: [2]*version{b.newVersion(before, contents), b.newVersion(after, contents)},
		outcomes: map[[2]*selection]*outcome{},
		heads:    map[[2]*part][]string{},
		effects:  map[string]int{},
	}
}

func (c *comparer) compare(agents []string, d match.Dialect) Comparison {
	candidates := candidatesFor([2]*match.Directory{c.versions[0].dir, c.versions[1].dir}, agents, d)
	byAgent := map[string]*outcome{} // by name, in lower case
	for _, agent := range candidates {
		a := match.Resolve(agent.name, d)
		before, after := c.versions[0].read(a), c.versions[1].read(a)
		o := c.outcomes[[2]*selection{before, after}]
		if o == nil {
			o = c.outcome(before, after)
			c.outcomes[[2]*selection{before, after}] = o
		}
		byAgent[strings.ToLower(agent.name)] = o
		cover := byAgent[strings.ToLower(agent.coveredBy)]
		if agent.coveredBy != "" && cover != nil && cover.effects == o.effects && cover.complete == o.complete {
			continue
		}
		if !o.complete {
			c.Undecided = append(c.Undecided, agent.name)
		}
		for i, effect := range o.effects {
			if effect > 0 {
				e := &c.Effects[effect-1]
				e.Agents = append(e.Agents, agent.name)
				e.Dialects = append(e.Dialects, after.dialect)
				e.Changes = append(e.Changes, o.changes[i])
			}
		}
	}
	slices.SortStableFunc(c.Effects, func(a, b Effect) int { return cmp.Compare(a.order(), b.order()) })
	c.compareRecords(candidates, d)
	return c.Comparison
}

func (c *comparer) outcome(before, after *selection) *outcome {
	if before.isLike(after) {
		return unchanged
	}
	if c.budget.Spent() {
		return &outcome{}
	}
	sides, differ := c.sides(before, after)
	if !differ {
		return unchanged
	}
	list := c.budget.sampleChanges
	if c.isExact {
		list = c.exactChanges
	}
	changes, complete := list(sides[0], sides[1])
	o := &outcome{complete: complete}
	slices.SortStableFunc(changes, func(a, b Change) int { return direction(a) - direction(b) })
	losses, _ := slices.BinarySearchFunc(changes, 1, func(c Change, gain int) int { return direction(c) - gain })
	o.changes = [2][]Change{changes[:losses:losses], changes[losses:]}
	if losses > 0 {
		o.effects[0] = c.place(Effect{ClosesAll: c.isExact && after.isClosed()}, o.changes[0])
	}
	if losses < len(changes) {
		o.effects[1] = c.place(Effect{Gains: true}, o.changes[1])
	}
	return o
}

// direction is 0 for a loss and 1 for a gain.
func direction(c Change) int {
	if c.After.Allowed {
		return 1
	}
	return 0
}

// place finds, or starts, the effect that holds just these changes.
func (c *comparer) place(e Effect, changes []Change) int {
	var signature strings.Builder
	signature.WriteString(strconv.FormatBool(e.ClosesAll))
	for _, change := range changes {
		signature.WriteString("\n\n" + change.URL + "\n" + change.Key())
	}
	if c.effects[signature.String()] == 0 {
		c.Effects = append(c.Effects, e)
		c.effects[signature.String()] = len(c.Effects)
	}
	return c.effects[signature.String()]
}

// Key is equal for changes that turn the same patterns the same way.
func (c Change) Key() string {
	return c.After.String() + "\n" + c.Pattern + "\n" + strings.Join(c.Also, "\r") + "\n" + strings.Join(c.Except, "\r")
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
