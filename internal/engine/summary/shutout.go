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
	var clauses []string
	switch {
	case slices.ContainsFunc(out, visitor.isStar):
		clause := "Other crawlers are shut out by default too"
		if in := where(all.visitors, func(v visitor) bool { return v.closure.AnyOpen() == prove.Found }); len(in) > 0 {
			clause = "Crawlers are shut out by default, except " + prose.List(names(in), 2)
		}
		clauses = append(clauses, clause)
	case slices.ContainsFunc(out, isVital) && len(unsure) == 0:
		// The first sentence has named the main search crawlers.
		if rest := where(out, func(v visitor) bool { return !v.isMainSearch() }); len(rest) > 0 {
			return sentence(tonePlain, "The file also shuts out "+crowd(rest))
		}
	case len(out) > 0:
		clauses = append(clauses, "The file shuts out "+crowd(out))
	case len(unsure) > 0:
		return sentence(tone, "It is undecided whether the file shuts out "+prose.List(names(unsure), 2))
	default:
		clauses = append(clauses, "No crawler is shut out altogether")
	}
	if len(unsure) > 0 {
		clauses = append(clauses, "it is undecided whether it shuts out "+prose.List(names(unsure), 2))
	}
	return sentence(tone, clauses...)
}

// kinds are the sorts of crawler that are worth counting together, the narrowest first.
var kinds = []struct {
	noun     string
	purposes []string
}{
	{"AI training crawler", []string{crawler.AITraining}},
	{"AI crawler", []string{crawler.AITraining, crawler.AISearch, crawler.AIUser}},
	{"SEO crawler", []string{"seo"}},
}

// crowd lists a few crawlers by name, and counts many by their kind. Main search
// crawlers are always named, since to lose one costs the most.
func crowd(visitors []visitor) string {
	engines := where(visitors, visitor.isMainSearch)
	rest := where(visitors, func(v visitor) bool { return !v.isMainSearch() })
	if len(rest) <= few {
		return prose.List(names(visitors), len(visitors))
	}
	var noun string
	var largest []visitor
	for _, kind := range kinds {
		members := where(rest, func(v visitor) bool { return slices.Contains(kind.purposes, v.crawler.Purpose) })
		if len(members) > len(largest) {
			noun, largest = kind.noun, members
		}
	}
	items := names(engines)
	if len(largest) <= few {
		return prose.List(append(items, names(bestKnownFirst(rest))...), max(few, len(engines)))
	}
	items = append(items, fmt.Sprintf("%s (such as %s)", prose.Count(len(largest), noun), names(bestKnownFirst(largest))[0]))
	if others := len(rest) - len(largest); others > 0 {
		items = append(items, prose.Count(others, "other crawler"))
	}
	return prose.List(items, len(items))
}

func bestKnownFirst(visitors []visitor) []visitor {
	return slices.Concat(
		where(visitors, func(v visitor) bool { return v.crawler.Main }),
		where(visitors, func(v visitor) bool { return !v.crawler.Main }),
	)
}
