package summary

import (
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// shutOut says which crawlers may fetch nothing at all.
func (all facts) shutOut() Sentence {
	out := where(all.visitors, visitor.isShutOut)
	unsure := where(all.visitors, func(v visitor) bool { return v.closure.AnyOpen() == prove.Undecided })
	tone := tonePlain
	if len(unsure) > 0 || slices.ContainsFunc(out, visitor.isMainSearch) {
		tone = toneWarning
	}
	var w wording
	var clauses []string
	switch {
	case slices.ContainsFunc(out, visitor.isStar):
		clause := "Other crawlers are blocked by default too"
		if in := where(all.visitors, func(v visitor) bool { return v.closure.AnyOpen() == prove.Found }); len(in) > 0 {
			clause = "Crawlers are blocked by default, except " + w.list(names(in), 2)
		}
		clauses = append(clauses, clause)
	case slices.ContainsFunc(out, isVital) && len(unsure) == 0:
		// The first sentence has named the main search crawlers.
		if rest := where(out, func(v visitor) bool { return !v.isMainSearch() }); len(rest) > 0 {
			return w.sentence(tonePlain, "The file also blocks "+all.crowd(&w, rest))
		}
	case len(out) > 0:
		clauses = append(clauses, "The file blocks "+all.crowd(&w, out))
	case len(unsure) > 0:
		return w.sentence(tone, "The rules are too complex to tell whether the file blocks "+w.list(names(unsure), 2))
	default:
		clauses = append(clauses, "No crawler is blocked from the whole site")
	}
	if len(unsure) > 0 {
		clauses = append(clauses, "the rules are too complex to tell whether it blocks "+w.list(names(unsure), 2))
	}
	return w.sentence(tone, clauses...)
}

// partlyIn names the crawlers that rules of their own keep from a part of the site. Another sentence tells of search crawlers.
func (all facts) partlyIn() Sentence {
	limited := where(all.visitors, func(v visitor) bool { return v.isLimited })
	if len(limited) == 0 {
		return Sentence{}
	}
	var w wording
	return w.sentence(tonePlain, w.list(names(bestKnownFirst(limited)), 2)+" may crawl only part of the site")
}

// kinds are the sorts of crawler that are worth counting together, the narrowest first.
var kinds = []struct {
	noun     string
	purposes []string
}{
	{"AI training crawlers", []string{crawler.AITraining}},
	{"AI crawlers", []string{crawler.AITraining, crawler.AISearch, crawler.AIUser}},
	{"SEO crawlers", []string{"seo"}},
}

// crowd lists a few blocked crawlers by name, and counts many by their kind, out of the crawler.Members
// of that kind. Main search crawlers are always named, since to lose one costs the most.
func (all facts) crowd(w *wording, visitors []visitor) string {
	engines := where(visitors, visitor.isMainSearch)
	rest := where(visitors, func(v visitor) bool { return !v.isMainSearch() })
	if len(rest) <= few {
		return prose.List(names(visitors), len(visitors))
	}
	var counted string
	var largest []visitor
	blocked := slices.Concat(rest, where(all.followers, visitor.isShutOut))
	for _, kind := range kinds {
		tokens := map[string]bool{}
		for _, purpose := range kind.purposes {
			for _, c := range crawler.Members("@" + purpose) {
				tokens[c.Token] = true
			}
		}
		if members := where(blocked, func(v visitor) bool { return tokens[v.crawler.Token] }); len(members) > len(largest) {
			counted, largest = fmt.Sprintf("%d of %d known %s", len(members), len(tokens), kind.noun), bestKnownFirst(members)
		}
	}
	items := names(engines)
	if len(largest) <= few {
		return w.list(append(items, names(bestKnownFirst(rest))...), max(few, len(engines)))
	}
	members := names(largest)
	items = append(items, fmt.Sprintf("%s (such as %s)", w.fold(counted, members), members[0]))
	if others := where(rest, func(v visitor) bool { return !slices.Contains(members, v.name) }); len(others) > 0 {
		items = append(items, w.fold(prose.Count(len(others), "other crawler"), names(others)))
	}
	return prose.List(items, len(items))
}

func bestKnownFirst(visitors []visitor) []visitor {
	return slices.Concat(
		where(visitors, func(v visitor) bool { return v.crawler.Main }),
		where(visitors, func(v visitor) bool { return !v.crawler.Main }),
	)
}
