// Package inventory holds a site's URLs, gathered from lists and logs, and sums them
// by folder and by parameter under a file's rules. A URL is closed or open to the one crawler
// that is shown, and a request to the crawler that made it.
//
// No tree is stored. The URLs are kept in order, so that a folder is a run of them, and
// a part is summed when it is asked for. Memory thus follows the URLs, not the folders.
package inventory

import (
	"iter"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// URL is one distinct path and query, with all that the data says of it.
type URL struct {
	Path     string  `json:"url"` // as a crawler sends it
	Weight   float64 `json:"weight"`
	Requests int     `json:"requests"`
	List     uint16  `json:"-"` // the number of the last list that holds it, from 1; or 0

	IsUnweighed bool `json:"-"` // a list without weights holds it, so its weight is not all that it is worth

	lastTally uint32 // where its chain of tallies starts, or 0
}

// Site is a set of URLs. Its zero value is empty. It is not safe for concurrent use.
type Site struct {
	urls     []URL
	text     strings.Builder // the block that new paths are copied to
	byPath   table           // nil while urls is in order, and may be shared with a Map
	params   *paramIndex     // nil until a Map needs it
	requests requests
}

// Len returns the number of distinct URLs.
func (s *Site) Len() int { return len(s.urls) }

// URLs yields the distinct URLs in the order of their paths.
func (s *Site) URLs() iter.Seq[URL] {
	s.sort()
	return slices.Values(s.urls)
}

// Add finds a URL, and adds it if it is new. The caller may change its figures until the next call.
func (s *Site) Add(path string) *URL {
	// A list's /café is a log's /caf%C3%A9. Google's spelling joins only what no dialect tells apart.
	path = match.Path(path, match.Google)
	if s.byPath == nil {
		s.reopen()
	}
	if s.byPath.isFullAt(len(s.urls)) {
		s.byPath = s.byPath.doubled()
	}
	slot := s.byPath.place(path, s.pathOf)
	if *slot == 0 {
		s.urls = append(s.urls, URL{Path: s.keep(path)})
		*slot = uint32(len(s.urls))
	}
	return &s.urls[*slot-1]
}

func (s *Site) pathOf(number uint32) string { return s.urls[number-1].Path }

// reopen readies a sorted site for additions. Earlier maps keep their URLs.
func (s *Site) reopen() {
	s.urls, s.params = slices.Clone(s.urls), nil
	s.requests.tallies = slices.Clone(s.requests.tallies)
	s.byPath = newTable(len(s.urls))
	for i, u := range s.urls {
		*s.byPath.place(u.Path, s.pathOf) = uint32(i + 1)
	}
}

// keep copies a path into a shared block, which spares the collector an object for each URL.
func (s *Site) keep(path string) string {
	const blockSize = 256 << 10
	if s.text.Cap()-s.text.Len() < len(path) {
		s.text.Reset()
		s.text.Grow(max(blockSize, len(path)))
	}
	start := s.text.Len()
	s.text.WriteString(path)
	return s.text.String()[start:]
}

func (s *Site) sort() {
	if s.byPath != nil {
		s.byPath = nil
		sortByPath(s.urls)
		for i, u := range s.urls {
			s.urls[i].Path = s.keep(u.Path) // every later pass then reads memory in order
		}
	}
}
