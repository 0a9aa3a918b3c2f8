package inventory

import (
	"cmp"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Cost is what a change of rules does to a site's URLs.
type Cost struct {
	Closes Flips `json:"closes"`
	Opens  Flips `json:"opens"`
}

// Flips is what changes in one direction: URLs for the shown crawler, and requests for the crawlers that made them.
type Flips struct {
	Sums
	Examples []URL `json:"examples"` // the heaviest first, then the most requested
}

// Cost compares the map's verdicts with another file's, and gives some examples each way.
func (m *Map) Cost(dir *match.Directory, examples int) Cost {
	after, judge := dir.Matcher(m.shown), m.requests.judge(dir, m.dialect)
	var cost Cost
	closed := ranking[URL]{most: examples, compare: heavierFirst, items: []URL{}}
	opened := closed
	for i := range m.urls {
		u := &m.urls[i]
		saved, added := m.requests.flips(u, m.judge, judge)
		cost.Closes.Requests += saved
		cost.Opens.Requests += added
		wasOpen, isOpen := m.closedBy[i] == open, after.Allowed(u.Path)
		switch {
		case wasOpen && !isOpen:
			cost.Closes.addURL(u)
			closed.offer(*u)
		case !wasOpen && isOpen:
			cost.Opens.addURL(u)
			opened.offer(*u)
		}
	}
	cost.Closes.Examples, cost.Opens.Examples = closed.result(), opened.result()
	return cost
}

func heavierFirst(a, b URL) int {
	return cmp.Or(cmp.Compare(b.Weight, a.Weight), b.Requests-a.Requests, strings.Compare(a.Path, b.Path))
}
