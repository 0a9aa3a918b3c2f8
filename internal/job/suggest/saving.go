package suggest

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/inventory"
)

// savable returns a function that counts the requests for a URL that one more rule could save:
// those that the file allows to the crawler that made them, if such a rule would reach it and no proposal closes the URL.
func (r evidence) savable(f *syntax.File, proposals []Proposal) func(inventory.URL) int {
	reached := r.Logs.Crawlers() // the logs were read for those that were asked about
	if len(r.Agents) == 0 {
		reached = edit.Crawlers(f)
	}
	allClosed := File([]Proposal{{Rules: []compose.Rule{{Pattern: "/"}}}}, reached...)
	proposed, saved := rulesOf(proposals...), r.Logs.Saved(match.NewDirectory(f), match.NewDirectory(allClosed))
	return func(u inventory.URL) int {
		if !proposed.Allowed(u.Path) {
			return 0
		}
		return saved(u)
	}
}

// countSavings reads the figures of the proposals from the logs off the changed file, and returns
// those that save anything. A request counts for the first proposal that names its URL.
func (r evidence) countSavings(before, after *syntax.File, earlier, waste []Proposal) []Proposal {
	if len(waste) == 0 {
		return nil
	}
	counted, own, busiest := make([]Proposal, len(waste)), make([]*match.Matcher, len(waste)), make([]int, len(waste))
	for i, p := range waste {
		counted[i], own[i] = Proposal{Rules: p.Rules, Kind: p.Kind, Value: p.Value}, rulesOf(p)
	}
	first, saved := rulesOf(earlier...), r.Logs.Saved(match.NewDirectory(before), match.NewDirectory(after))
	for u := range r.Logs.URLs() {
		requests := saved(u)
		if requests == 0 || !first.Allowed(u.Path) {
			continue
		}
		if i := slices.IndexFunc(own, func(m *match.Matcher) bool { return !m.Allowed(u.Path) }); i >= 0 {
			counted[i].URLs++
			counted[i].Requests += requests
			if requests > busiest[i] {
				busiest[i], counted[i].Example = requests, pathOf(u.Path)
			}
		}
	}
	return slices.DeleteFunc(counted, func(p Proposal) bool { return p.Requests == 0 })
}

func rulesOf(proposals ...Proposal) *match.Matcher {
	return match.NewDirectory(File(proposals)).For(match.Star)
}
