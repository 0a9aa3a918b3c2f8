package suggest

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
)

// entry is one distinct URL.
type entry struct {
	path       string // as the standard compares it
	unwanted   bool
	candidates []int32 // all that match it
}

// shape is a pattern: its head, and then what follows a wildcard, if there is one.
type shape struct{ head, tail string }

func (s shape) pattern() string {
	if s.tail == "" {
		return s.head
	}
	return s.head + "*" + s.tail
}

func (s shape) length() int { return len(s.head) + len(s.tail) + min(len(s.tail), 1) }

func (s shape) isPage() bool { return strings.HasSuffix(s.head, "$") }

type role uint8

const (
	unused role = iota
	disallows
	allows
)

// candidate is a pattern that may become a rule.
type candidate struct {
	shape
	entries        []int32 // all that it matches, in order
	kept, unwanted int32
	role           role
}

// table holds which candidates match which URLs, so that a search never compares text.
type table struct {
	entries    []entry
	candidates []candidate
	ids        map[shape]int32
}

// newTable takes entries in any order. A path that is both kept and unwanted is kept.
func newTable(ctx context.Context, entries []entry) (*table, error) {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	t := &table{entries: entries[:0], ids: map[shape]int32{}}
	for _, e := range entries {
		if last := len(t.entries) - 1; last >= 0 && t.entries[last].path == e.path {
			t.entries[last].unwanted = t.entries[last].unwanted && e.unwanted
		} else {
			t.entries = append(t.entries, e)
		}
	}
	const usual = 8 // candidates for one URL
	room := make([]int32, usual*len(t.entries))
	for i := range t.entries {
		t.entries[i].candidates = room[i*usual : i*usual : (i+1)*usual]
	}
	for i := range t.entries {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.addPrefixes(i)
		t.addWildcards(i)
	}
	t.addFacets(ctx)
	return t, ctx.Err()
}

// addPrefixes adds the starts of a URL that end at the edge of a segment or a name.
func (t *table) addPrefixes(i int) {
	const longest = 256
	path := t.entries[i].path
	query := strings.IndexByte(path+"?", '?')
	for end := 2; end <= min(len(path), longest); end++ {
		last, prefix := path[end-1], path[:end]
		switch {
		case last == '*' || last == '$':
			return
		case end <= query && last == '/', end == query+1, end > query && last == '=':
			t.addPrefix(prefix)
		case end == query, end > query && (end == len(path) || path[end] == '&'):
			// "/cart" would match "/cartoons", so it is only for "/cart" with what is under it.
			if t.isShared(i, prefix) {
				t.addPrefix(prefix)
			}
		}
	}
}

func (t *table) isShared(i int, prefix string) bool {
	return i > 0 && strings.HasPrefix(t.entries[i-1].path, prefix) || i+1 < len(t.entries) && strings.HasPrefix(t.entries[i+1].path, prefix)
}

func (t *table) addPrefix(prefix string) {
	if _, known := t.ids[shape{head: prefix}]; known {
		return
	}
	id := t.id(shape{head: prefix})
	i := sort.Search(len(t.entries), func(i int) bool { return t.entries[i].path >= prefix })
	for ; i < len(t.entries) && strings.HasPrefix(t.entries[i].path, prefix); i++ {
		t.link(id, i)
	}
}

// addWildcards adds each parameter, file type and inner folder of a URL. It looks at the
// whole text, as a rule does: "/*/cart/" matches "/login?next=/cart/".
func (t *table) addWildcards(i int) {
	path := t.entries[i].path
	top := ""
	if n := strings.IndexAny(path[1:], "/?*$"); n > 0 && path[1+n] == '/' {
		top = path[:n+2]
	}
	add := func(at int, tail string) {
		t.link(t.id(shape{"/", tail}), i)
		if top != "" && at >= len(top) && tail[0] != '/' && tail[0] != ';' {
			t.link(t.id(shape{top, tail}), i)
		}
	}
	for at := 1; at < len(path); at++ {
		switch rest := path[at:]; rest[0] {
		case '/':
			if name := nameBefore(rest, '/'); name != "" {
				add(at, name)
			}
		case '?', '&', ';':
			if name := nameBefore(rest, '='); name != "" {
				add(at, name)
			}
			if rest[0] == '?' {
				add(at, "?")
			}
		case '.':
			if name := nameBefore(rest, '?'); isExtension(strings.TrimSuffix(name, "?")) {
				add(at, name)
			} else if isExtension(rest) {
				add(at, rest+"$")
			}
		}
	}
}

// nameBefore returns a separator, the name after it and the given end, as in "?sort=", or "".
func nameBefore(text string, end byte) string {
	n := 1 + strings.IndexAny(text[1:], "/?&=*$")
	if n < 2 || text[n] != end {
		return ""
	}
	return text[:n+1]
}

// isExtension reports whether text is such as ".pdf" or ".7z", and not the ".2" of a version.
func isExtension(text string) bool {
	const longest = 6
	if len(text) < 2 || len(text) > longest || strings.Trim(text[1:], "0123456789") == "" {
		return false
	}
	return !strings.ContainsAny(text[1:], "./?&=*$%-_")
}

func (t *table) id(s shape) int32 {
	id, known := t.ids[s]
	if !known {
		id = int32(len(t.candidates))
		t.ids[s] = id
		t.candidates = append(t.candidates, candidate{shape: s})
	}
	return id
}

func (t *table) link(id int32, i int) {
	c, e := &t.candidates[id], &t.entries[i]
	if n := len(c.entries); n > 0 && c.entries[n-1] == int32(i) {
		return
	}
	c.entries = append(c.entries, int32(i))
	e.candidates = append(e.candidates, id)
	if e.unwanted {
		c.unwanted++
	} else {
		c.kept++
	}
}

// page returns the candidate for one URL alone, which is made only when it is needed.
func (t *table) page(i int32) int32 {
	id := t.id(shape{head: exactly(t.entries[i].path)})
	t.link(id, int(i))
	return id
}

func exactly(path string) string { return strings.ReplaceAll(path, "*", "%2A") + "$" }

// isClosed gives the verdict of the candidates that have a role.
func (t *table) isClosed(i int32) bool {
	var longest [allows + 1]int
	for _, id := range t.entries[i].candidates {
		if c := &t.candidates[id]; c.role != unused {
			longest[c.role] = max(longest[c.role], c.length())
		}
	}
	return longest[disallows] > longest[allows]
}

func (t *table) isWrong(i int32) bool { return t.isClosed(i) != t.entries[i].unwanted }

// narrowerFirst orders candidates that do the same for the given URLs.
func narrowerFirst(a, b shape) int {
	return cmp.Or(len(b.head)-len(a.head), len(b.tail)-len(a.tail), strings.Compare(a.head, b.head), strings.Compare(a.tail, b.tail))
}
