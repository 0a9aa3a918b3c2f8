package crawled

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
)

// Place is a folder or a parameter that multiplies, with what the crawl says of closing it.
type Place struct {
	Kind     string // of package compose, where Rules are just that intention's; else ""
	Value    string // its name
	Rules    []compose.Rule
	URLs     int // that it closes, and no earlier place that may be proposed does
	Example  string
	Evidence string // a sentence on what its fetched URLs were
	Held     string // a sentence on why it must not be proposed, or ""
}

// What a place needs before it is judged. A login page or two stay open, so that their noindex is read.
const (
	fewestWithParam = 5
	fewestInFolder  = 10
	fewestSamples   = 5
	mostFeeds       = 2 // that may stay open as exceptions; more are one for each page, and not all known
)

// Places judges all that multiplies among the open URLs. Those that are not held come first, and are
// safe together. The others are what a user might expect to see closed.
func (s *Site) Places(isOpen func(path string) bool) []Place {
	j := s.newJudge(isOpen)
	members := map[Trait][]int32{}
	for i, n := range j.nodes {
		if j.open[i] && n.isLinked {
			for _, t := range TraitsOf(n.path) {
				members[t] = append(members[t], int32(i))
			}
		}
	}
	maps.DeleteFunc(members, func(_ Trait, all []int32) bool { return len(all) < fewestWithParam })
	// The pages of a list come last, so that no sorted copy of the list stands in for them.
	isList := map[Trait]int{}
	for t, all := range members {
		if j.isPaging(t, all) {
			isList[t] = 1
		}
	}
	traits := slices.SortedFunc(maps.Keys(members), func(a, b Trait) int {
		return cmp.Or(isList[a]-isList[b], cmp.Compare(a.Kind, b.Kind), len(members[b])-len(members[a]), strings.Compare(a.Name, b.Name))
	})
	var proposed []Place
	var held []Trait
	for _, t := range traits {
		switch p, after, ok := j.judge(t, members[t], isList[t] > 0); {
		case !ok:
		case p.Held == "":
			proposed, j.open = append(proposed, p), after
		default:
			held = append(held, t)
		}
	}
	slices.SortStableFunc(proposed, func(a, b Place) int { return b.URLs - a.URLs })
	for _, t := range held { // again, as the proposals may have closed most of it
		p, _, ok := j.judge(t, members[t], isList[t] > 0)
		isSame := func(other Place) bool { return other.Example == p.Example && other.Evidence == p.Evidence }
		if ok && p.Held != "" && (t.IsParam() || !slices.ContainsFunc(proposed, isSame)) {
			proposed = append(proposed, p)
		}
	}
	return proposed
}

// judge returns a trait's place and the verdicts with its rules, unless there is nothing to say of it.
func (j *judge) judge(t Trait, members []int32, isList bool) (p Place, after []bool, ok bool) {
	p = j.placeOf(t)
	members = slices.DeleteFunc(slices.Clone(members), func(i int32) bool { return !j.open[i] || j.nodes[i].path == t.Name })
	if len(p.Rules) == 0 || len(members) < fewestWithParam || len(members) < fewestInFolder && t.isFolder() {
		return p, nil, false
	}
	sample := j.sampleOf(members)
	if isUsual := t.IsParam() || isList; sample.size == 0 || !isUsual && 2*sample.content >= sample.size {
		return p, nil, false
	}
	after = j.with(p.Rules)
	if feeds := j.feedsClosedBy(after); t.Kind == ScriptQuery && len(feeds) > 0 && len(feeds) <= mostFeeds {
		p.Rules = append(p.Rules, feeds...)
		after = j.with(p.Rules)
	}
	p.URLs, p.Example, p.Evidence = len(members), j.nodes[members[0]].path, sample.words(len(members))
	var doubt string
	hasLists := !t.IsParam() && t.Kind != ParamValue && slices.ContainsFunc(members, j.isPageOfList)
	p.Held, doubt = j.objection(after, isList || hasLists)
	p.Held, p.Evidence = cmp.Or(p.Held, sample.objection()), strings.TrimSpace(p.Evidence+" "+doubt)
	return p, after, p.Held == "" || t.IsParam() || isList || t.isFolder() && 10*sample.content < sample.size
}

// feedsClosedBy returns an exception for each feed that pages offer. The addresses of other needs change too often for one.
func (j *judge) feedsClosedBy(after []bool) (exceptions []compose.Rule) {
	for i, n := range j.nodes {
		isFeed := func(word string) bool { return strings.Contains(n.path, word) }
		if n.neededBy != nil && j.open[i] && !after[i] && slices.ContainsFunc([]string{"feed", "rss", "atom"}, isFeed) {
			rules, _ := compose.Intent(true, compose.Page, n.path)
			exceptions = append(exceptions, rules...)
		}
	}
	return exceptions
}

func (j *judge) placeOf(t Trait) Place {
	p := Place{Value: t.Name, Rules: []compose.Rule{{Pattern: t.Name}}}
	switch t.Kind {
	case PathParam, Param, ParamValue:
		if t.Kind == PathParam {
			p.Value = ";" + t.Name
		}
		p.Kind = compose.Param
		p.Rules, _ = compose.Intent(false, p.Kind, p.Value) // none for a name that no rule can hold
	case Folder:
		if own, isMet := j.byPath[t.Name]; isMet && j.open[own] {
			p.Rules = append(p.Rules, compose.Rule{Allow: true, Pattern: t.Name + "$"})
		} else {
			p.Kind = compose.Folder
		}
	}
	return p
}

// isPaging reports whether a trait counts the pages of a list: by its name, or as it takes
// numbers of which some are linked only from one another.
func (j *judge) isPaging(t Trait, members []int32) bool {
	if t.IsPaging() || t.Kind != Param {
		return t.IsPaging()
	}
	chained := map[int32]bool{}
	for _, i := range members {
		_, query, _ := strings.Cut(j.nodes[i].path, "?")
		if value, isAlone := strings.CutPrefix(query, t.Name+"="); isAlone && strings.Trim(value, "0123456789") == "" {
			chained[i] = true
		}
	}
	for i, n := range j.nodes {
		if _, isMember := slices.BinarySearch(members, int32(i)); !isMember && len(chained) > 0 {
			for _, to := range n.next {
				delete(chained, to)
			}
		}
	}
	return len(chained) > 0
}
