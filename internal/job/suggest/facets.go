package suggest

import (
	"context"
	"slices"
	"strings"
)

// addFacets adds the candidates for parameters that are unwanted only in some company: within
// a folder, or before another parameter. It takes the commonest of those that kept URLs have too.
func (t *table) addFacets(ctx context.Context) {
	const (
		mostFacets = 48 // "?size=" and "&size=" are two
		fewestURLs = 8  // that are unwanted, of a folder or a facet
	)
	isMixed := func(c *candidate) bool { return c.kept > 0 && c.unwanted >= fewestURLs }
	ids := t.ranked(func(c *candidate) bool {
		return c.head == "/" && strings.HasSuffix(c.tail, "=") && c.tail[0] != ';' && isMixed(c)
	})
	names := map[string]bool{}
	for _, id := range ids[:min(len(ids), mostFacets)] {
		names[t.candidates[id].tail[1:]] = true
	}
	if len(names) == 0 {
		return
	}
	known := int32(len(t.candidates))
	var facets []string
	for i := range t.entries {
		if i%1024 == 0 && ctx.Err() != nil {
			return
		}
		add := func(s shape) {
			if id := t.id(s); id >= known {
				t.link(id, i)
			}
		}
		path, own := t.entries[i].path, t.entries[i].candidates
		facets = facets[:0]
		for at := range len(path) {
			if path[at] != '?' && path[at] != '&' {
				continue
			}
			facet := nameBefore(path[at:], '=')
			if facet == "" || !names[facet[1:]] {
				continue
			}
			for _, id := range own {
				if c := &t.candidates[id]; c.tail == "" && len(c.head) <= at && isMixed(c) && strings.ContainsAny(c.head[len(c.head)-1:], "/?") {
					add(shape{c.head, facet})
				}
			}
			for _, earlier := range facets {
				add(shape{"/", earlier + "*" + facet})
			}
			if !slices.Contains(facets, facet) {
				facets = append(facets, facet)
			}
		}
	}
}
