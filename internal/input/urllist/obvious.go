package urllist

import (
	"slices"
	"strings"
)

// ObviousWeight returns the heading that weighs URLs when none is chosen: Clicks, or else the
// first that names a count, such as Sessions. It is "" if there is none.
func ObviousWeight(headings []string) string {
	isClicks := func(heading string) bool { return strings.EqualFold(heading, "clicks") }
	for _, isIt := range []func(string) bool{isClicks, isCount} {
		if i := slices.IndexFunc(headings, isIt); i >= 0 {
			return headings[i]
		}
	}
	return ""
}
