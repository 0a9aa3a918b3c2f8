package summary

import (
	"cmp"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// crawling says what Googlebot, bingbot and the followers of * may not crawl, and
// names the search crawlers that fare like none of them. It shows about most patterns in all.
func (all facts) crawling(most int) Sentence {
	var told [][]visitor
	var apart []visitor
	for _, class := range all.byReach() {
		if slices.ContainsFunc(class, isVital) || slices.ContainsFunc(class, visitor.isStar) {
			told = append(told, class)
		} else {
			apart = append(apart, class...)
		}
	}
	if len(told) == 0 {
		return Sentence{} // the sentence on who is shut out names those that are let in
	}
	// The class of * is "the others", so it goes last.
	if i := slices.IndexFunc(told, func(class []visitor) bool { return slices.ContainsFunc(class, visitor.isStar) }); i >= 0 {
		others := told[i]
		told = append(slices.Delete(told, i, i+1), others)
	}
	tone := tonePlain
	var w wording
	var clauses []string
	for _, class := range told {
		r := class[0].reach
		if r.undecided || r.closesByAll {
			tone = toneWarning
		}
		clauses = append(clauses, all.subject(&w, class, told)+" "+r.predicate(&w, max(1, most/len(told)), told))
	}
	if len(apart) > 0 {
		clauses = append(clauses, "other rules apply to "+w.list(names(apart), 2))
	}
	return w.sentence(tone, clauses...)
}

// subject names one of the classes that are told of.
func (all facts) subject(w *wording, class []visitor, told [][]visitor) string {
	switch {
	case !slices.ContainsFunc(class, visitor.isStar):
		return w.list(names(class), 2)
	case len(told) > 1:
		return "other search engines"
	case slices.ContainsFunc(all.visitors, func(v visitor) bool { return isVital(v) && v.isShutOut() }):
		return "Other search engines"
	case len(class) < len(where(all.visitors, visitor.isSearch)):
		return "Most search engines"
	}
	return "Search engines"
}

// predicate says what the reach allows.
func (r *reach) predicate(w *wording, most int, told [][]visitor) string {
	switch {
	case r.undecided:
		return "must follow rules that are too complex to sum up here"
	case len(r.closed) == 0:
		return "may crawl everything"
	case r.closesByAll && len(r.opened) == 0:
		return "may crawl nothing"
	case r.closesByAll:
		return "may crawl only " + patterns(w, r.opened, most, told)
	case len(r.opened) == 0:
		return "may not crawl " + patterns(w, r.closed, most, told)
	}
	return "may not crawl " + patterns(w, r.closed, most, told) + ", with " + w.fold(prose.Count(len(r.opened), "exception"), describeAll(r.opened))
}

// patterns lists a few patterns and counts the rest. It prefers those that set a class
// apart from the others, and then the shortest, which tend to cover the most.
func patterns(w *wording, list []string, most int, told [][]visitor) string {
	const long = 30 // a longer pattern is shown only for want of others
	if len(list) > most+1 {
		classes := map[string]int{}
		if len(told) > 1 {
			for _, class := range told {
				for _, pattern := range slices.Concat(class[0].reach.closed, class[0].reach.opened) {
					classes[pattern]++
				}
			}
		}
		list = slices.Clone(list)
		for i := range most {
			best := slices.MinFunc(list[i:], func(a, b string) int {
				return cmp.Or(max(len(a), long)-max(len(b), long), classes[a]-classes[b], len(a)-len(b))
			})
			at := i + slices.Index(list[i:], best)
			copy(list[i+1:], list[i:at])
			list[i] = best
		}
	}
	return w.list(describeAll(list), most)
}

func describeAll(patterns []string) []string {
	described := make([]string, len(patterns))
	for i, pattern := range patterns {
		described[i] = describe(pattern)
	}
	return described
}
