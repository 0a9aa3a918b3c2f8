package match

import (
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// RuleSet is compiled rules. It is safe for concurrent use.
type RuleSet struct {
	Dialect Dialect
	ready   atomic.Bool  // whether list, or for many rules index, may be read
	scans   atomic.Int32 // lookups so far without that
	list    shortlist
	text    string // every pattern, end to end
	rules   []rule // in file order; a line may give several
	index   *index

	listOnce, indexOnce sync.Once
}

// rule is one pattern, as offsets into RuleSet.text. A final * or $ is not in the text.
type rule struct {
	start, headEnd uint32 // the head is the literal text before the first *; the rest ends where the next rule starts
	rank           uint32 // twice the length, plus one for Allow: the highest wins
	place          uint32 // twice the line, plus one if the pattern must reach the end of the path
}

func (r *rule) line() int { return int(r.place >> 1) }

func (r *rule) anchored() bool { return r.place&1 == 1 }

func (s *RuleSet) head(id uint32) string { return s.text[s.rules[id].start:s.rules[id].headEnd] }

// tail returns a pattern from its first * on.
func (s *RuleSet) tail(id uint32) string {
	if next := int(id) + 1; next < len(s.rules) {
		return s.text[s.rules[id].headEnd:s.rules[next].start]
	}
	return s.text[s.rules[id].headEnd:]
}

// score orders the rules that match: by rank, then the earliest. Zero is no rule.
type score uint64

func scoreOf(rank, id uint32) score { return score(rank)<<32 | score(^id) }

func (s *RuleSet) score(id uint32) score { return scoreOf(s.rules[id].rank, id) }

func (sc score) id() uint32 { return ^uint32(sc) }

func (sc score) allows() bool { return sc == 0 || sc>>32&1 == 1 }

// Allowed reports whether the URL, or path, may be fetched.
func (s *RuleSet) Allowed(url string) bool { return s.bestForURL(url).allows() }

// Decide returns the verdict for a URL or a path.
func (s *RuleSet) Decide(url string) Verdict {
	best := s.bestForURL(url)
	if best == 0 {
		return Verdict{Allowed: true}
	}
	return Verdict{best.allows(), s.rules[best.id()].line()}
}

var pathBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (s *RuleSet) bestForURL(url string) score {
	path := afterHost(url)
	if chars := charsOf(path); chars&needsSpelling == 0 && strings.HasPrefix(path, "/") {
		return s.best(&lookup{path: path, chars: chars})
	}
	buffer := pathBuffers.Get().(*[]byte)
	*buffer = appendPath((*buffer)[:0], path, s.Dialect)
	path = view(*buffer)
	best := s.best(&lookup{path: path, chars: charsOf(path)})
	pathBuffers.Put(buffer)
	return best
}

// lookup is one search for the best rule that matches a path.
type lookup struct {
	path    string
	chars   charSet
	without map[int]bool // lines to treat as removed
	best    score
}

// Building the index costs about as much as this many scans of the rules, so a
// matcher that is asked only a few times, as most are in a crawler, never builds it.
const scansBeforeIndex = 16

func (s *RuleSet) best(q *lookup) score {
	if q.path == robotsPath {
		return 0
	}
	switch {
	case !s.ready.Load() && !s.prepare():
		for id := range s.rules {
			if r := &s.rules[id]; strings.HasPrefix(q.path, s.text[r.start:r.headEnd]) {
				s.try(uint32(id), q)
			}
		}
	case len(s.rules) <= mostListed:
		s.list.search(s, q)
	default:
		s.index.search(s, q)
	}
	return q.best
}

// prepare counts a lookup, and reports whether it has built what makes lookups fast.
func (s *RuleSet) prepare() bool {
	switch {
	case s.scans.Add(1) <= scansBeforeIndex:
		return false
	case len(s.rules) <= mostListed:
		s.listOnce.Do(func() { s.list = newShortlist(s) })
	default:
		s.buildIndex()
	}
	s.ready.Store(true)
	return true
}

// buildIndex returns the index, and builds it the first time. Proofs need it however few the rules are.
func (s *RuleSet) buildIndex() *index {
	s.indexOnce.Do(func() {
		s.index = new(index)
		s.index.build(s)
	})
	return s.index
}

// try offers a rule whose head the path is known to start with. It reports
// whether the search now holds a match at least as good as that rule.
func (s *RuleSet) try(id uint32, q *lookup) bool {
	sc := s.score(id)
	if sc <= q.best {
		return true
	}
	r := &s.rules[id]
	if !matchesTail(s.tail(id), r.anchored(), q.path[r.headEnd-r.start:]) {
		return false
	}
	if q.without != nil && q.without[r.line()] {
		return false
	}
	q.best = sc
	return true
}

// matchesTail matches what follows a pattern's head: nothing, or literals that each
// follow a *. Taking each literal at its first place is never wrong, so nothing backtracks.
func matchesTail(tail string, anchored bool, path string) bool {
	for tail != "" {
		literal := tail[1:]
		if i := strings.IndexByte(literal, '*'); i >= 0 {
			literal, tail = literal[:i], literal[i:]
		} else if tail = ""; anchored {
			return strings.HasSuffix(path, literal)
		}
		i := strings.Index(path, literal)
		if i < 0 {
			return false
		}
		path = path[i+len(literal):]
	}
	return !anchored || path == ""
}

// view reads bytes as a string without copying. They must not change while it is in use.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
