package inventory

import (
	"iter"
	"strings"
)

// paramIndex chains the URLs that have each parameter.
type paramIndex struct {
	urls   []URL
	uses   []use  // numbered from 1, so the first is unused
	isLast []bool // for each use, whether its parameter's chain starts there
}

// use is one parameter in one URL.
type use struct {
	url      uint32
	start    uint32 // of the name, in the path
	previous uint32 // the use before it of the same name, or 0
}

func indexParams(urls []URL) *paramIndex {
	most := 0
	for _, u := range urls {
		folder, query, hasQuery := strings.Cut(u.Path, "?")
		if most += strings.Count(folder, ";"); hasQuery {
			most += strings.Count(query, "&") + 1
		}
	}
	p := &paramIndex{urls: urls, uses: make([]use, 1, most+1), isLast: make([]bool, most+1)}
	byName := newTable(most)
	for i, u := range urls {
		for start, name := range paramsOf(u.Path) {
			slot := byName.place(name, p.name)
			if *slot != 0 && p.uses[*slot].url == uint32(i) {
				continue // ?tag=a&tag=b is one URL
			}
			p.uses = append(p.uses, use{uint32(i), uint32(start), *slot})
			p.isLast[*slot] = false
			*slot = uint32(len(p.uses) - 1)
			p.isLast[*slot] = true
		}
	}
	return p
}

// paramsOf yields the name of each parameter of a path, with its offset. One that is
// before the query has its semicolon, as in ";jsessionid".
func paramsOf(path string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		folder, query, _ := strings.Cut(path, "?")
		for at := strings.IndexByte(folder, ';'); at >= 0 && at < len(folder); at++ {
			if folder[at] != ';' {
				continue
			}
			if n := 1 + strings.IndexAny(folder[at+1:], "=;/&"); n > 1 && folder[at+n] == '=' && !yield(at, folder[at:at+n]) {
				return
			}
		}
		start := len(folder) + 1
		for pair := range strings.SplitSeq(query, "&") {
			if name := leadingName(pair); name != "" && !yield(start, name) {
				return
			}
			start += len(pair) + 1
		}
	}
}

func leadingName(query string) string {
	for i := range len(query) {
		if query[i] == '=' || query[i] == '&' {
			return query[:i]
		}
	}
	return query
}

func (p *paramIndex) name(number uint32) string {
	u := p.uses[number]
	return leadingName(p.urls[u.url].Path[u.start:])
}
