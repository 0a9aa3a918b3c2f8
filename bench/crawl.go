package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
)

// crawl times a crawl of a site that is all content, so that sampling spares no request.
// Each page has 400 words, 60 links in its menu, 20 to other pages, and 5 images of its own.
func (b *bench) crawl() {
	const pages = 20_000
	vocabulary := words(5000)
	var served atomic.Int64
	address := func(n int) string {
		return fmt.Sprintf("/%s/%s-%d", vocabulary[n%20], vocabulary[n%len(vocabulary)], n)
	}
	numbers := map[string]int{"/": 0}
	for n := 1; n < pages; n++ {
		numbers[address(n)] = n
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, ok := numbers[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		served.Add(1)
		page, random := bufio.NewWriterSize(w, 16<<10), rand.New(rand.NewPCG(uint64(n), 0))
		defer page.Flush()
		link := func(to int) { fmt.Fprintf(page, `<li><a href="%s">Page %d</a></li>`, address(to), to) }
		fmt.Fprintf(page, `<!doctype html><title>Page %d</title><link rel="canonical" href="%s">`, n, r.URL.Path)
		page.WriteString(`<link rel="stylesheet" href="/site.css"><script src="/site.js"></script><nav><ul>`)
		for i := range 60 {
			link(1 + i)
		}
		page.WriteString("</ul></nav><main><p>")
		for range 400 {
			page.WriteString(vocabulary[random.IntN(len(vocabulary))] + " ")
		}
		for i := range 5 {
			fmt.Fprintf(page, `<img src="/images/%d-%d.jpg">`, n, i)
		}
		page.WriteString("</p><ul>")
		for i := range 20 {
			link(1 + (20*n+i)%(pages-1))
		}
		page.WriteString("</ul></main>")
	}))
	defer server.Close()
	file := filepath.Join(b.dir, "site.jsonl")
	took, peak := b.run(1, 0, "crawl", server.URL, "--pages", strconv.Itoa(pages), "--rate", "1000000", "-o", file)
	if served.Load() != pages {
		log.Panicf("crawl requests %d pages, not %d", served.Load(), pages)
	}
	header("`crawl`", "Measured", "Target")
	stored := float64(must(os.Stat(file)).Size()) / 1e6
	row("20,000 pages on loopback, with the rate lifted", fmt.Sprintf("%s, %.0f MB; file %.0f MB", duration(took), peak, stored), "20 s and 200 MB")
}
