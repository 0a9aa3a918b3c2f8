package edit

import (
	"slices"
	"strings"
)

// WithFollowers returns some crawlers, and those whose groups hold marked copies of their rules.
func (e *Editor) WithFollowers(names []string) []string {
	names = slices.Clip(names)
	taken := map[*block]bool{}
	for i := 0; i < len(names) && e.HasMarks(); i++ {
		for _, b := range e.doc.blocks {
			if b.source != "" && !taken[b] && strings.EqualFold(b.source, names[i]) {
				taken[b], names = true, append(names, e.doc.namesOf(b.group)...)
			}
		}
	}
	return names
}
