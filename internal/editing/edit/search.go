package edit

import (
	"cmp"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// SearchGroups returns a crawler for each way in which search crawlers read the file, * first whether or
// not the file has that group, and then all the names that their groups give. It passes over a
// group that is shut out of a site that is open to the rest, as that is so on purpose.
func (e *Editor) SearchGroups() (names, sharing []string) {
	dir := e.doc.directory()
	names, sharing = []string{match.Star}, []string{match.Star}
	isShutOut := func(m *match.Matcher) bool { return !m.Allowed("/") && e.budget.Access(m.RuleSet) == prove.Closed }
	isSiteClosed := isShutOut(dir.For(match.Star))
	for _, c := range crawler.Where(func(c *crawler.Crawler) bool { return c.Purpose == crawler.Search && !c.Retired }) {
		m := dir.For(c.Token)
		switch {
		case !isSiteClosed && isShutOut(m):
		case m.Group == "" || m.Group == match.Star:
			if c.GoogleParser && !c.IgnoresStar { // it may read that group in its own way
				names = append(names, c.Token)
			}
		default:
			names = append(names, c.Token)
			for _, i := range e.doc.groupsFor(m.Group) {
				sharing = append(sharing, e.doc.namesOf(i)...)
			}
		}
	}
	for _, i := range e.doc.groupsFor(match.Star) {
		sharing = append(sharing, e.doc.namesOf(i)...)
	}
	return distinctReaders(dir, names), compose.Unique(slices.Concat(sharing, names))
}

// distinctReaders keeps the first of the crawlers that follow the same rules.
func distinctReaders(dir *match.Directory, names []string) []string {
	seen := map[*match.RuleSet]bool{}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		rules := dir.For(name).RuleSet
		isRepeat := seen[rules]
		seen[rules] = true
		return isRepeat
	})
}

// followedGroup returns a group that a crawler follows, which others may share. One that follows none gets the * group.
func (e *Editor) followedGroup(agent match.Agent) int {
	if groups := e.doc.groupsFor(cmp.Or(e.doc.directory().Matcher(agent).Group, match.Star)); len(groups) > 0 {
		return groups[len(groups)-1]
	}
	return e.ownGroup(agent)
}
