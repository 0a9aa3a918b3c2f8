package job

import (
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// ClosingRule is a Disallow that a change adds, or an Allow that it removes.
type ClosingRule struct {
	Pattern string // as written
	Line    int    // 0 for a status
	Removed bool   // the line is the old file's
}

func (r ClosingRule) String() string {
	switch pattern := prose.Short(r.Pattern); {
	case r.Line == 0:
		return pattern + " (by the status)"
	case r.Removed:
		return fmt.Sprintf("%s (which old line %d allowed)", pattern, r.Line)
	default:
		return fmt.Sprintf("%s (line %d)", pattern, r.Line)
	}
}

func rulesInWords(rules []ClosingRule) string {
	var names []string
	for _, rule := range rules {
		names = append(names, rule.String())
	}
	return prose.List(names, 4)
}

// ruleChange is one crawler's rules in two files.
type ruleChange struct {
	before, after *match.Matcher
	old, new      *syntax.File
}

func (c ruleChange) closes(path string) bool { return !c.after.Allowed(path) && c.before.Allowed(path) }

// cause names the rule that closes a path. Where the old file had the same Disallow, that is the Allow which outranked it.
func (c ruleChange) cause(path string) ClosingRule {
	parser, path := c.after.Dialect.Parser(), match.Path(path, c.after.Dialect)
	rule := c.after.Winner(path, nil)
	if rule.Line == 0 {
		return ClosingRule{Pattern: "/"}
	}
	for old := range c.before.Compatible(rule.Head()) {
		if old.Glob() == rule.Glob() && old.Rank == rule.Rank {
			line := c.before.Winner(path, nil).Line
			_, pattern := c.old.Read(line, parser)
			return ClosingRule{pattern, line, true}
		}
	}
	_, pattern := c.new.Read(rule.Line, parser)
	return ClosingRule{pattern, rule.Line, false}
}

// closing returns the rules that close any of some paths, each once.
func (c ruleChange) closing(paths []string) (rules []ClosingRule) {
	isListed := map[ClosingRule]bool{}
	for _, path := range paths {
		if !c.closes(path) {
			continue
		}
		if rule := c.cause(path); !isListed[rule] {
			isListed[rule], rules = true, append(rules, rule)
		}
	}
	return rules
}

// blameForNeeds gives a Loss for each rule that closes a need.
func (c ruleChange) blameForNeeds(site *crawled.Site, lacks []crawled.Lack) (losses []Loss) {
	byRule := map[ClosingRule]int{}
	for _, lack := range lacks {
		for _, need := range lack.Needs {
			rule := c.cause(site.PathOf(need))
			if _, isKnown := byRule[rule]; !isKnown {
				byRule[rule], losses = len(losses), append(losses, Loss{Rules: []ClosingRule{rule}, Harm: LosesNeed})
			}
			loss := &losses[byRule[rule]]
			if n := len(loss.Pages); n == 0 || loss.Pages[n-1].Page != lack.Page {
				loss.Pages = append(loss.Pages, crawled.Lack{Page: lack.Page})
			}
			last := &loss.Pages[len(loss.Pages)-1]
			last.Needs = append(last.Needs, need)
		}
	}
	return losses
}

// mostSuspects is how many rules are tried one by one, since each trial walks the whole crawl.
const mostSuspects = 50

// blameForLinks gives a Loss for each rule that harms pages by itself. The pages that are left had
// several ways in, and get one Loss with the rules that it takes to close them all. find returns
// the pages that are harmed if just some paths are open.
func (c ruleChange) blameForLinks(site *crawled.Site, harm Harm, find func(isOpen func(path string) bool) []string) (losses []Loss) {
	pages := find(c.after.Allowed)
	if len(pages) == 0 {
		return nil
	}
	blame := func(rules []ClosingRule, isHarmed map[string]bool) {
		loss := Loss{Rules: rules, Harm: harm}
		for _, page := range pages {
			if isHarmed[page] {
				loss.Pages = append(loss.Pages, crawled.Lack{Page: page})
			}
		}
		if len(loss.Pages) > 0 {
			losses, pages = append(losses, loss), slices.DeleteFunc(pages, func(page string) bool { return isHarmed[page] })
		}
	}
	var fetched []string // only those are known to lead anywhere
	for _, p := range site.Pages {
		fetched = append(fetched, site.PathOf(p.URL))
	}
	suspects := c.closing(fetched)
	if 1 < len(suspects) && len(suspects) <= mostSuspects {
		for i := 0; i < len(suspects) && len(pages) > 0; i++ {
			alone := []ClosingRule{suspects[i]}
			blame(alone, setOf(find(c.withOnly(alone))))
		}
		for i := len(suspects) - 1; i >= 0 && len(pages) > 0; i-- {
			others := slices.Delete(slices.Clone(suspects), i, i+1)
			if isHarmed := setOf(find(c.withOnly(others))); !slices.ContainsFunc(pages, func(page string) bool { return !isHarmed[page] }) {
				suspects = others
			}
		}
	}
	blame(suspects, setOf(pages))
	return losses
}

// withOnly tells which paths would be open if, of all that the change closes, it closed only what some rules match.
func (c ruleChange) withOnly(rules []ClosingRule) func(path string) bool {
	var patterns []string
	for _, rule := range rules {
		patterns = append(patterns, rule.Pattern)
	}
	tried := match.Patterns(c.after.Dialect, patterns...)
	return func(path string) bool { return c.after.Allowed(path) || c.before.Allowed(path) && tried.Allowed(path) }
}
