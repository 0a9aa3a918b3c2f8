package crawl

import (
	"container/heap"

	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// url is one of the site's URLs, fetched or not.
type url struct {
	address, path string
	shape         *shape
	page          *page // nil until it is requested
	from          *page // the first that led to it, or nil
	fromList      *page // the first page of a list, with the fewest parameters, that links to it

	isListed      bool
	isRefused     bool // by robots.txt, or as an action
	isAction      bool // a link to it shows that it does something
	isFollowed    bool // a link to it lacks nofollow
	isTranslation bool
}

func (u *url) linkedBy(p *page) {
	if u.from == nil {
		u.from = p
	}
	if s := p.url.shape; s.isList && (u.fromList == nil || s.params < u.fromList.url.shape.params) {
		u.fromList = p
	}
}

// farthest is the most that is told apart of a URL's distance from content.
const farthest = 2

// distanceOfLinks counts the pages without content that lie between content and what a page leads to.
// The pages of a list and redirects are no distance.
func (p *page) distanceOfLinks() int {
	switch {
	case p == nil, p.kind == "" && p.Redirect == "":
		return 0
	case p.Redirect != "", p.url.shape.isList:
		return p.url.shape.distance
	}
	return min(p.url.shape.distance+1, farthest)
}

// shapeKey parts the URLs of one template by their distance from content, so that a site's
// tools cannot make its articles pass for waste.
type shapeKey struct {
	name     string
	distance int
}

// shape is the URLs of one shapeKey that wait for their turn.
type shape struct {
	shapeKey
	waiting []*url
	params  int
	isList  bool // its URLs count the pages of a list
	visits  int
	order   int // of meeting
	tally
}

// cost puts first the shapes that are new, plain and near to content, and lets a list be read further than the rest.
func (s *shape) cost() int {
	const visit, param, step, headStart = 4, 12, 16, 8
	if s.isList && s.params <= 2 && s.distance == 0 {
		return max(s.visits-headStart, 0)*visit + max(s.params-1, 0)*param
	}
	return s.visits*visit + s.params*param + s.distance*step
}

type byCost []*shape

func (h byCost) Len() int      { return len(h) }
func (h byCost) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h byCost) Less(i, j int) bool {
	return h[i].cost() < h[j].cost() || h[i].cost() == h[j].cost() && h[i].order < h[j].order
}
func (h *byCost) Push(s any) { *h = append(*h, s.(*shape)) }
func (h *byCost) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// frontier chooses the next URL to request.
type frontier struct {
	urls      []*url
	pages     []*page
	byAddress map[string]*url

	namer  crawled.Shapes
	shapes map[shapeKey]*shape
	queue  byCost // the shapes with URLs that wait
	traits map[crawled.Trait]*tally

	isThorough bool            // all else is done, so requests are to spare
	values     map[string]bool // each parameter with a value that was sampled
	passed     []*url          // as waste, by what was known then
	learnedAt  int             // the number of pages when the tallies were made
}

func newFrontier() frontier {
	return frontier{byAddress: map[string]*url{}, shapes: map[shapeKey]*shape{}}
}

func (f *frontier) add(origin, path string, from *page) *url {
	address := origin + path
	u := f.byAddress[address]
	if u == nil {
		u = &url{address: address, path: address[len(origin):], from: from}
		f.urls, f.byAddress[address] = append(f.urls, u), u
	}
	f.place(u, from)
	return u
}

// place queues a URL that is new, or that a page has brought nearer to content.
func (f *frontier) place(u *url, from *page) {
	if u.shape != nil && (u.page != nil || u.shape.distance <= from.distanceOfLinks()) {
		return
	}
	key := shapeKey{f.namer.Of(u.path), from.distanceOfLinks()}
	if f.shapes[key] == nil {
		s := &shape{shapeKey: key, order: len(f.shapes)}
		for _, t := range crawled.TraitsOf(u.path) {
			s.isList = s.isList || t.IsPaging()
			if t.IsParam() {
				s.params++
			}
		}
		f.shapes[key] = s
	}
	u.shape = f.shapes[key]
	f.enqueue(u)
}

func (f *frontier) enqueue(u *url) {
	if u.shape.waiting = append(u.shape.waiting, u); len(u.shape.waiting) == 1 {
		heap.Push(&f.queue, u.shape)
	}
}

// next returns the URL that is most worth a request, or nil. classify brings the pages' Content up to date.
func (f *frontier) next(classify func()) *url {
	for {
		if news := len(f.pages) - f.learnedAt; news > len(f.pages)/20 || news > 0 && len(f.queue) == 0 {
			classify()
			f.learn()
		}
		if len(f.queue) == 0 && !f.isThorough {
			f.isThorough = true
			f.learn()
		}
		if len(f.queue) == 0 {
			return nil
		}
		s := heap.Pop(&f.queue).(*shape)
		if !s.isList { // The sample is spread over all that was met, and is the same at the next crawl.
			at := int(uint32(s.visits)*2654435761>>8) % len(s.waiting)
			s.waiting[0], s.waiting[at] = s.waiting[at], s.waiting[0]
		}
		u := s.waiting[0]
		isDue := u.page == nil && u.shape == s && !u.isRefused
		isWanted := isDue && !f.isWaste(u)
		if isWanted {
			s.visits++
		} else if isDue {
			f.passed = append(f.passed, u)
		}
		if s.waiting = s.waiting[1:]; len(s.waiting) > 0 {
			heap.Push(&f.queue, s)
		}
		if isWanted {
			return u
		}
	}
}
