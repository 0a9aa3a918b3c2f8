package audit

import (
	"cmp"
	"hash/crc32"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// sample picks a few of any number of pages in constant memory: those whose URLs hash
// lowest. That spreads them over the site, and the next audit picks the same.
type sample struct {
	allowed, disallowed []pick
}

type pick struct {
	hash uint32
	url  string
}

func (s *sample) offer(url string, v match.Verdict, size int) {
	picks := &s.disallowed
	if v.Allowed {
		picks = &s.allowed
	}
	p := pick{crc32.ChecksumIEEE([]byte(url)), url}
	at, known := slices.BinarySearchFunc(*picks, p, func(a, b pick) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.url, b.url)) })
	if !known && at < size {
		*picks = slices.Insert(*picks, at, p)[:min(size, len(*picks)+1)]
	}
}

// take returns up to size URLs, as many disallowed as allowed where there are enough of both.
func (s *sample) take(size int) []string {
	var urls []string
	for i := range size {
		for _, picks := range [][]pick{s.disallowed, s.allowed} {
			if i < len(picks) && len(urls) < size {
				urls = append(urls, picks[i].url)
			}
		}
	}
	return urls
}
