package webpage

import (
	"net/url"
	"slices"
	"strings"
)

// IsSamePath takes two spellings of one path and query for the same: a canonical often encodes or orders its parameters otherwise.
func IsSamePath(a, b string) bool {
	parts := func(path string) []string {
		all := strings.FieldsFunc(path, func(r rune) bool { return r == '?' || r == '&' })
		for i, part := range all {
			if plain, err := url.QueryUnescape(part); err == nil {
				all[i] = plain
			}
		}
		slices.Sort(all)
		return all
	}
	return a == b || slices.Equal(parts(a), parts(b))
}
