package inventory

import (
	"cmp"
	"iter"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// requests says who asked for each URL, in twelve bytes for each pair of a URL and a crawler.
type requests struct {
	crawlers []string
	totals   []int // for each crawler
	numbers  map[string]uint32
	tallies  []tally // numbered from 1, so the first is unused
}

// tally is one crawler's requests for one URL.
type tally struct {
	crawler, count uint32
	previous       uint32 // the URL's tally before it, or 0
}

// AddRequest adds a crawler's request. It copies the path, and keeps the name.
func (s *Site) AddRequest(path, crawler string) {
	u := s.Add(path)
	r := &s.requests
	number := r.number(crawler)
	u.Requests++
	r.totals[number]++
	for t := range r.of(u) {
		if t.crawler == number {
			t.count++
			return
		}
	}
	r.tallies = append(r.tallies, tally{number, 1, u.lastTally})
	u.lastTally = uint32(len(r.tallies) - 1)
}

// Crawlers returns the names of the crawlers that made requests, the busiest first.
func (s *Site) Crawlers() []string {
	r := &s.requests
	return slices.SortedFunc(slices.Values(r.crawlers), func(a, b string) int {
		return cmp.Or(r.totals[r.numbers[b]]-r.totals[r.numbers[a]], cmp.Compare(a, b))
	})
}

func (r *requests) number(crawler string) uint32 {
	number, known := r.numbers[crawler]
	if !known {
		if r.numbers == nil {
			r.numbers, r.tallies = map[string]uint32{}, make([]tally, 1)
		}
		number = uint32(len(r.crawlers))
		r.numbers[crawler], r.crawlers, r.totals = number, append(r.crawlers, crawler), append(r.totals, 0)
	}
	return number
}

func (r *requests) of(u *URL) iter.Seq[*tally] {
	return func(yield func(*tally) bool) {
		for n := u.lastTally; n != 0 && yield(&r.tallies[n]); {
			n = r.tallies[n].previous
		}
	}
}

// flips counts the requests for a URL that a change of rules closes, and those that it opens.
func (r *requests) flips(u *URL, before, after judge) (closed, opened int) {
	for t := range r.of(u) {
		switch was, is := before.allows(t.crawler, u), after.allows(t.crawler, u); {
		case was && !is:
			closed += int(t.count)
		case is && !was:
			opened += int(t.count)
		}
	}
	return closed, opened
}

// judge holds, for each crawler that made requests, its rules in one file. Crawlers that
// follow the same rules share them, so that a URL is decided once for them all.
type judge []*lastVerdict

// lastVerdict is some rules, and what they said of the path that they were last asked about.
type lastVerdict struct {
	rules   *match.RuleSet
	path    string
	allowed bool
}

func (r *requests) judge(dir *match.Directory, d match.Dialect) (j judge) {
	shared := map[*match.RuleSet]*lastVerdict{}
	for _, name := range r.crawlers {
		rules := dir.Matcher(match.Resolve(name, d)).RuleSet
		if shared[rules] == nil {
			shared[rules] = &lastVerdict{rules: rules}
		}
		j = append(j, shared[rules])
	}
	return j
}

func (j judge) allows(crawler uint32, u *URL) bool {
	v := j[crawler]
	if v.path != u.Path {
		v.path, v.allowed = u.Path, v.rules.Allowed(u.Path)
	}
	return v.allowed
}
