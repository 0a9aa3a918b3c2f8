package suggest

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input"
)

// traffic sums a log's requests as they stream by, in bounded memory. It keeps no URLs, but one
// bundle for all the requests that have the same places and are allowed by the same line.
// When it is full it forgets the places with the fewest requests. A figure may thus be too low,
// which its place then says, but never too high.
type traffic struct {
	places  map[string]*place
	crawled []*place // those that a crawl named, which are never forgotten
	bundles map[string]*bundle
	assets  map[string]bool // the vital URLs, if it is not nil

	size, room int     // in bytes, roughly
	forgotten  []uint8 // the signs of the forgotten places, by the hash of their names; nil if there are none
	nextID     uint32
	seen       map[uint64]struct{} // the hashes of the first mostURLs distinct URLs

	before, reach *match.Directory // the file, and one that closes all to whomever a new rule would reach
	senders       map[string]*sender
	ruleSets      []*match.RuleSet

	found []*place // the result of placesOf, and
	key   []byte   // of keyOf, until the next call
}

// place is a folder or a parameter.
type place struct {
	id       uint32
	name     string
	requests int // of any crawler
	signs    signs
	visits   [signCount]int32 // the requests that show each sign of visitors
	isLate   bool             // some of its requests may have been forgotten

	proposal *Proposal      // a crawl's, or nil
	rules    *match.Matcher // of that
}

// bundle is requests that no rule for a place can tell apart, and that such a rule could save.
type bundle struct {
	places         []*place // in the order of their ids
	verdict        verdictKey
	example        string // as the crawler sent it
	crawler        string // the example's
	requests, urls int
	lacksURLs      bool // it may have more than were counted
}

// verdictKey is why a request is allowed now.
type verdictKey struct {
	ruleSet, line int
	isRespelt     bool // the dialects spell its URL differently
}

// sender is what is known of one crawler.
type sender struct {
	signs     signs
	rules     *match.RuleSet
	ruleSet   int // the same for all who follow those rules
	isReached bool
}

const (
	usualRoom = 40 << 20
	mostURLs  = 1_500_000

	placeSize, bundleSize = 160, 160 // without their text
)

var seed = maphash.MakeSeed()

// newTraffic starts to sum the requests that a file allows, and a rule for some crawlers or else for all would reach.
func newTraffic(f *syntax.File, agents []string) *traffic {
	t := &traffic{
		places: map[string]*place{}, bundles: map[string]*bundle{}, seen: map[uint64]struct{}{}, senders: map[string]*sender{},
		room: usualRoom, before: match.NewDirectory(f),
	}
	if len(agents) == 0 {
		reached := edit.New(f, policy.Presets(), prove.NewBudget(prove.DefaultSteps)).ReachedWithWaste()
		t.reach = match.NewDirectory(File([]Proposal{{Rules: []compose.Rule{{Pattern: "/"}}}}, reached...))
	}
	return t
}

// follow adds the place of a crawl's proposal. It must come before the requests.
func (t *traffic) follow(p Proposal) {
	at := t.newPlace(p.Value)
	at.proposal, at.rules = &p, rulesOf(p)
	t.crawled = append(t.crawled, at)
}

func (t *traffic) newPlace(name string) *place {
	t.nextID++
	p := &place{id: t.nextID, name: strings.Clone(name)}
	if t.forgotten != nil {
		p.isLate, p.signs = true, signs(*t.forgottenSigns(name))&^ofVisitors
	}
	t.places[p.name] = p
	t.size += placeSize + len(name)
	return p
}

// meet adds the new places of a request. Once places have had to be forgotten, a name
// gets one only when it comes again, since most of those never do.
func (t *traffic) meet(path string, shown signs) {
	const wasMet = 1 << 7 // beside the signs that are remembered
	for name := range placesOf(path) {
		if t.places[name] != nil {
			continue
		}
		if t.forgotten != nil {
			if known := t.forgottenSigns(name); *known&wasMet == 0 {
				*known |= wasMet | uint8(shown&^ofVisitors)
				continue
			}
		}
		t.newPlace(name)
	}
}

// placesOf returns the known places of a path, in the order of their ids.
func (t *traffic) placesOf(path string) []*place {
	t.found = t.found[:0]
	for name := range placesOf(path) {
		if p := t.places[name]; p != nil && p.rules == nil {
			t.found = append(t.found, p)
		}
	}
	for _, p := range t.crawled {
		if !p.rules.Allowed(path) {
			t.found = append(t.found, p)
		}
	}
	slices.SortFunc(t.found, func(a, b *place) int { return cmp.Compare(a.id, b.id) })
	return slices.Compact(t.found)
}

// add takes any request. crawler is "" for a browser, and isConcerned is whether the rules are meant for it.
func (t *traffic) add(r input.Request, crawler string, isConcerned bool) {
	path, from := pathOf(r.URL), t.sender(crawler)
	shown := signsOfPath(path) | from.signs | signsOfHeader(r.Agent)
	if crawler == "" && r.Status == 200 && strings.HasPrefix(r.Agent, "Mozilla/") && !strings.ContainsAny(path, "?;") {
		shown |= readers
	}
	if r.Status == 404 || r.Status == 410 {
		shown &= vital // scanners ask for files of every kind
	}
	if shown&vital != 0 && t.assets != nil && !t.assets[r.URL] {
		t.assets[strings.Clone(r.URL)] = true
	}
	if crawler == "" && shown == 0 {
		return
	}
	t.meet(path, shown)
	places := t.placesOf(path)
	for _, p := range places {
		p.note(shown, crawler != "")
	}
	if isConcerned && from.isReached && len(places) > 0 {
		if v := from.rules.Decide(r.URL); v.Allowed {
			asSent := match.Path(r.URL, match.Google)
			t.count(bundle{places: places, verdict: verdictKey{from.ruleSet, v.Line, asSent != path}, example: asSent, crawler: crawler})
		}
	}
	if t.size > t.room {
		t.shrink()
	}
}

func (p *place) note(shown signs, isCrawler bool) {
	if isCrawler {
		p.requests++
	}
	p.signs |= shown &^ ofVisitors
	for rest := uint16(shown & ofVisitors); rest != 0; rest &= rest - 1 {
		p.visits[bits.TrailingZeros16(rest)]++
	}
}

// shownSigns returns what the place's URLs show, and the visitors that ask once or more for each hundred requests.
func (p *place) shownSigns() signs {
	s := p.signs
	for i, visits := range p.visits {
		if visits > 0 && 100*int(visits) >= p.requests {
			s |= 1 << i
		}
	}
	return s
}

func (t *traffic) sender(name string) *sender {
	s := t.senders[name]
	if s == nil {
		s = &sender{}
		if name != "" {
			s.signs, s.rules = signsOfCrawler(name), t.before.For(name).RuleSet
			s.isReached = t.reach == nil || !t.reach.For(name).Allowed("/")
			if !slices.Contains(t.ruleSets, s.rules) {
				t.ruleSets = append(t.ruleSets, s.rules)
			}
			s.ruleSet = slices.Index(t.ruleSets, s.rules)
		}
		t.senders[name] = s
	}
	return s
}

// count adds one request, given as a bundle that has no figures and owns no memory.
func (t *traffic) count(request bundle) {
	b := t.bundles[string(t.keyOf(&request))]
	if b == nil {
		own := request
		own.places, own.example = slices.Clone(request.places), strings.Clone(request.example)
		b = &own
		t.insert(b)
	}
	b.requests++
	hash := maphash.String(seed, request.example)
	switch _, isKnown := t.seen[hash]; {
	case isKnown:
	case len(t.seen) < mostURLs:
		t.seen[hash] = struct{}{}
		b.urls++
	default:
		b.lacksURLs = true
	}
}

func (t *traffic) keyOf(b *bundle) []byte {
	t.key = binary.AppendUvarint(t.key[:0], uint64(b.verdict.ruleSet))
	t.key = binary.AppendUvarint(t.key, uint64(b.verdict.line))
	for _, p := range b.places {
		t.key = binary.AppendUvarint(t.key, uint64(p.id))
	}
	if b.verdict.isRespelt {
		t.key = append(t.key, 0) // which is no id
	}
	return t.key
}

func (t *traffic) insert(b *bundle) {
	t.bundles[string(t.keyOf(b))] = b
	t.size += bundleSize + len(b.example) + 12*len(b.places)
}

// shrink forgets the places with the fewest requests, until half of the room is free.
func (t *traffic) shrink() {
	if t.forgotten == nil {
		t.forgotten = make([]uint8, 1<<23)
	}
	var ranked []*place
	for _, p := range t.places {
		if p.proposal == nil {
			ranked = append(ranked, p)
		}
	}
	slices.SortFunc(ranked, func(a, b *place) int { return cmp.Or(b.requests-a.requests, cmp.Compare(a.id, b.id)) })
	for t.size > t.room/2 && len(ranked) > 0 {
		kept := survivors(ranked)
		for _, p := range ranked[kept:] {
			*t.forgottenSigns(p.name) |= uint8(p.signs)
			delete(t.places, p.name)
			p.id = 0
		}
		ranked = ranked[:kept]
		t.rebundle()
	}
	t.room = max(t.room, 2*t.size) // a crawl's places alone may need more
}

// survivors returns how many of some places, the most requested first, outlast one round of forgetting.
func survivors(ranked []*place) int {
	const few = 64
	if len(ranked) <= few { // Each counts, and it is their combinations that fill the room.
		return len(ranked) * 7 / 8
	}
	cut := ranked[len(ranked)/3].requests
	return max(few, slices.IndexFunc(ranked, func(p *place) bool { return p.requests == cut }))
}

// forgottenSigns returns where a forgotten place's signs are kept. Names may share that, which can only hold more back.
func (t *traffic) forgottenSigns(name string) *uint8 {
	hash := fnv.New64a() // which has no seed, so that the same log gives the same proposals
	hash.Write([]byte(name))
	return &t.forgotten[hash.Sum64()%uint64(len(t.forgotten))]
}

// rebundle joins the bundles that only forgotten places told apart.
func (t *traffic) rebundle() {
	old := t.bundles
	t.bundles, t.size = map[string]*bundle{}, 0
	for name := range t.places {
		t.size += placeSize + len(name)
	}
	for _, b := range old {
		if b.places = slices.DeleteFunc(b.places, func(p *place) bool { return p.id == 0 }); len(b.places) == 0 {
			continue
		}
		same := t.bundles[string(t.keyOf(b))]
		if same == nil {
			t.insert(b)
			continue
		}
		same.requests, same.urls, same.lacksURLs = same.requests+b.requests, same.urls+b.urls, same.lacksURLs || b.lacksURLs
		if b.example < same.example { // so that the order of the map does not show
			t.size += len(b.example) - len(same.example)
			same.example, same.crawler = b.example, b.crawler
		}
	}
}

func rulesOf(proposals ...Proposal) *match.Matcher {
	return match.NewDirectory(File(proposals)).For(match.Star)
}
