package main

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"

	"github.com/temoto/robotstxt"

	"github.com/robotsmith/robotsmith"
	"github.com/robotsmith/robotsmith/fetch"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

const site = "https://example.com"

// repeats is how often a file's URLs are asked in a row, so that its matchers are in the cache, as in a crawl of one site.
const repeats = 10

// blogStep picks the files that the blog's URLs are tried on, as its own is not known.
const blogStep = 25

// check is one URL for a matcher in use. The peer is given its group and the path, ready made.
type check struct {
	url, path string
	ours      *robotsmith.Matcher
	peer      *robotstxt.Group
}

// sink keeps results alive, so that no measured call is optimised away.
var sink int

func count(b bool) {
	if b {
		sink++
	}
}

func (b *bench) engine() {
	verdicts := must(testenv.GoogleVerdicts())
	var parsable [][]byte
	var typical, repeated, onBlog []check
	var blog []testenv.GoogleVerdict
	for _, path := range must(testenv.BlogPaths()) {
		blog = append(blog, testenv.GoogleVerdict{Agent: "Googlebot", URL: site + path})
	}
	for i, file := range b.files {
		if _, err := robotstxt.FromString(file.Text); err == nil {
			parsable = append(parsable, []byte(file.Text))
			own := checks(file.Text, verdicts[file.Name])
			typical, repeated = append(typical, own...), append(repeated, slices.Repeat(own, repeats)...)
			if i%blogStep == 0 {
				onBlog = append(onBlog, checks(file.Text, blog)...)
			}
		}
	}
	header("Work", "robotsmith", "temoto", "Ratio", "Floor", "Target")
	load(parsable)
	usual := allowed(fmt.Sprintf("`Allowed`, %d URLs of real files, once each", len(typical)), typical, len(typical), "30×")
	allowed(fmt.Sprintf("The same, each file's URLs %d times in a row", repeats), repeated, len(repeated), "60×")
	allowed(fmt.Sprintf("A real blog's %d URLs, on every %dth file", len(blog), blogStep), onBlog, len(onBlog), "none")

	largest, own := b.largest(), []testenv.GoogleVerdict{}
	for i, pattern := range syntax.Parse(largest.Text).Values(syntax.Disallow) {
		// Steps of a large prime visit the rules out of order, as a crawl would.
		own = append(own, testenv.GoogleVerdict{Agent: "ExampleBot", URL: site + pattern + "index.html", Line: i * 7919 % 65521})
	}
	slices.SortFunc(own, func(x, y testenv.GoogleVerdict) int { return x.Line - y.Line })
	onLargest := allowed("`Allowed`, the largest real file", checks(largest.Text, own), 500, "within 5× of typical")

	next, made := paths(len(vocabulary)), make([]testenv.GoogleVerdict, 20_000)
	for i := range made {
		made[i] = testenv.GoogleVerdict{Agent: "ExampleBot", URL: site + next()}
	}
	allowed("`Allowed`, 500 KiB of wildcard rules", checks(wildcardRules(), made), 20, "1,000×")
	fmt.Printf("\nThe largest file takes %.1f× the typical check.\n", onLargest/usual)
	b.memory()
	runtime.KeepAlive(sink)
}

func checks(text string, urls []testenv.GoogleVerdict) []check {
	ours, peer := robotsmith.Parse([]byte(text)), must(robotstxt.FromString(text))
	matchers := map[string]*robotsmith.Matcher{}
	var all []check
	for _, v := range urls {
		if matchers[v.Agent] == nil {
			matchers[v.Agent] = inUse(ours.For(v.Agent))
		}
		all = append(all, check{strings.Clone(v.URL), strings.Clone(v.URL[len(site):]), matchers[v.Agent], peer.FindGroup(v.Agent)})
	}
	return all
}

// inUse asks a matcher enough for it to build its index.
func inUse(m *robotsmith.Matcher) *robotsmith.Matcher {
	for range 32 {
		m.Allowed("/")
	}
	return m
}

func load(files [][]byte) {
	size := len(slices.Concat(files...))
	each := func(work func([]byte)) func() {
		return func() {
			for _, data := range files {
				work(data)
			}
		}
	}
	times := fastest(7,
		each(func(data []byte) { count(robotsmith.Parse(data).For("Googlebot").Allowed(site + "/page")) }),
		each(func(data []byte) { count(must(robotstxt.FromBytes(data)).FindGroup("Googlebot").Test("/page")) }),
		each(func(data []byte) {
			for line := range bytes.Lines(bytes.Clone(data)) {
				sink += len(line)
			}
		}),
		each(func(data []byte) {
			count(fetch.FromResponse(http.StatusOK, data, "Googlebot").Matcher.Allowed(site + "/page"))
		}),
		each(func(data []byte) {
			count(must(robotstxt.FromStatusAndBytes(http.StatusOK, data)).FindGroup("Googlebot").Test("/page"))
		}))
	ours, peer, floor, fetched, peerFetched := times[0], times[1], times[2], times[3], times[4]
	rate := func(seconds float64) string { return fmt.Sprintf("%.0f MB/s", float64(size)/seconds/1e6) }
	row(fmt.Sprintf("Load, %d real files", len(files)), rate(ours), rate(peer), fmt.Sprintf("%.0f×", peer/ours), rate(floor), "30×")
	row("The same, by `fetch.FromResponse`", rate(fetched), rate(peerFetched), fmt.Sprintf("%.0f×", peerFetched/fetched), rate(floor), "within a fifth of Load")
}

// allowed prints a row and returns our time for one check. The peer may be given only the first few.
func allowed(name string, all []check, forPeer int, target string) float64 {
	each := func(checks []check, work func(*check)) func() {
		return func() {
			for i := range checks {
				work(&checks[i])
			}
		}
	}
	times := fastest(7,
		each(all, func(c *check) { count(c.ours.Allowed(c.url)) }),
		each(all[:forPeer], func(c *check) { count(c.peer.Test(c.path)) }),
		each(all, func(c *check) { sink += strings.IndexByte(c.url, '#') }))
	ours, peer, floor := times[0]/float64(len(all)), times[1]/float64(forPeer), times[2]/float64(len(all))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, c := range all {
		count(c.ours.Allowed(c.url))
	}
	runtime.ReadMemStats(&after)
	allocations := float64(after.Mallocs-before.Mallocs) / float64(len(all))
	row(name, fmt.Sprintf("%s, %.2f allocations", duration(ours), allocations), duration(peer), fmt.Sprintf("%.0f×", peer/ours), duration(floor), target)
	return ours
}

// memory compares the heap that an indexed matcher keeps with the bytes of its rule lines.
func (b *bench) memory() {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties what sync.Pools hold
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var ratios []float64
	for _, text := range append(texts(b.files), wildcardRules()) {
		f, lines, size := syntax.Parse(text), map[int]bool{}, 0
		for r := range match.New(f, match.Resolve("ExampleBot", match.Auto)).Rules() {
			if !lines[r.Line] {
				lines[r.Line], size = true, size+len(f.Line(r.Line).Record())
			}
		}
		if len(lines) >= 100 {
			m := inUse(robotsmith.Parse([]byte(text)).For("ExampleBot"))
			with := heap()
			runtime.KeepAlive(m)
			ratios = append(ratios, (with-heap())/float64(size))
		}
	}
	slices.Sort(ratios)
	fmt.Printf("On %d files of 100 rules or more, a matcher keeps %.1f× the bytes of its rules at the median, and %.1f× at most (target 4×).\n",
		len(ratios), ratios[len(ratios)/2], slices.Max(ratios))
}

func texts(files []testenv.File) (all []string) {
	for _, file := range files {
		all = append(all, file.Text)
	}
	return all
}
