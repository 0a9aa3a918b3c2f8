package sites

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/live/webpage"
)

// deepCrawl is a plain breadth-first crawl, against which the product's is judged. The two share only their HTML reader.
type deepCrawl struct {
	t      *testing.T
	server *Server
	visits map[string]*visit
	order  []string // the keys of visits, as they were fetched
}

// visit is what one URL answered. Its addresses are paths of the site.
type visit struct {
	status               int
	redirect, canonical  string
	noindex              bool
	fingerprint          uint64
	links, follow, needs []string // follow has the links that are not marked nofollow
}

func newDeepCrawl(t *testing.T, server *Server) *deepCrawl {
	return &deepCrawl{t: t, server: server, visits: map[string]*visit{}}
}

// pathOf returns the path and query of an address, or "" if it is not the site's.
func (d *deepCrawl) pathOf(address string) string {
	if rest, ok := strings.CutPrefix(address, d.server.URL); ok && (rest == "" || rest[0] == '/' || rest[0] == '?') {
		return "/" + strings.TrimPrefix(rest, "/")
	}
	return ""
}

// fetch asks for a path, unless it has done so before.
func (d *deepCrawl) fetch(path string) *visit {
	if v := d.visits[path]; v != nil {
		return v
	}
	request, err := http.NewRequest(http.MethodGet, d.server.URL+path, nil)
	check(d.t, err)
	answer, err := d.server.Client().Transport.RoundTrip(request)
	check(d.t, err)
	defer answer.Body.Close()
	if answer.StatusCode >= 500 {
		d.t.Fatalf("%s answers %s", path, answer.Status)
	}
	page, err := webpage.Read(answer, []string{"googlebot"})
	check(d.t, err)
	v := &visit{status: answer.StatusCode, canonical: d.pathOf(page.Canonical), noindex: page.Noindex != "", fingerprint: page.Text.Fingerprint}
	if target, err := answer.Location(); err == nil {
		v.redirect = d.pathOf(target.String())
		page.Links = []webpage.Link{{URL: target.String()}}
	}
	if page.Type == "text/css" {
		css, err := io.ReadAll(answer.Body)
		check(d.t, err)
		page.Needs = webpage.StyleNeeds(string(css), request.URL)
	}
	for _, link := range page.Links {
		if to := d.pathOf(link.URL); to != "" {
			v.links = append(v.links, to)
			if !link.Nofollow && !page.Nofollow {
				v.follow = append(v.follow, to)
			}
		}
	}
	for _, need := range page.Needs {
		if to := d.pathOf(need.URL); to != "" {
			v.needs = append(v.needs, to)
			if need.Kind == webpage.Style && page.IsHTML() {
				v.needs = append(v.needs, d.fetch(to).needs...)
			}
		}
	}
	d.visits[path], d.order = v, append(d.order, path)
	return v
}

// breadthFirst returns at most limit paths, going from the home page to the open paths that next gives.
func breadthFirst(limit int, isOpen func(path string) bool, next func(path string) []string) (reached []string) {
	met := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0 && len(reached) < limit; queue = queue[1:] {
		if !isOpen(queue[0]) {
			continue
		}
		reached = append(reached, queue[0])
		for _, path := range next(queue[0]) {
			if !met[path] {
				met[path], queue = true, append(queue, path)
			}
		}
	}
	return reached
}

// explore fetches at most limit open URLs, by any link.
func (d *deepCrawl) explore(limit int, isOpen func(path string) bool) []string {
	return breadthFirst(limit, isOpen, func(path string) []string { return d.fetch(path).links })
}

// reachable returns the fetched URLs that a crawler gets to if it heeds nofollow.
func (d *deepCrawl) reachable(isOpen func(path string) bool) []string {
	return breadthFirst(len(d.visits),
		func(path string) bool { return d.visits[path] != nil && isOpen(path) },
		func(path string) []string { return d.visits[path].follow })
}

// kinds judges the fetched URLs by what they say. Content answers 200, may be indexed, is its own
// canonical and repeats no earlier content. What content loads is needed, and the rest is waste.
func (d *deepCrawl) kinds() func(path string) Kind {
	kinds, texts := map[string]Kind{}, map[uint64]bool{}
	for _, path := range d.order {
		v := d.visits[path]
		// A home page may name "/" as canonical though "/" redirects to it.
		target := d.visits[v.canonical]
		isCanonical := v.canonical == "" || v.canonical == path || target != nil && target.redirect == path
		if v.status != http.StatusOK || v.noindex || !isCanonical || texts[v.fingerprint] {
			continue
		}
		kinds[path], texts[v.fingerprint] = Content, v.fingerprint != 0
		for _, need := range v.needs {
			kinds[need] = max(kinds[need], Needed)
		}
	}
	return func(path string) Kind { return kinds[path] }
}

// only returns the paths that pass a test.
func only(paths []string, passes func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !passes(path) })
}
