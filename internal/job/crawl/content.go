package crawl

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// classify decides which pages are content. A repeat and an endless series show only among several pages.
func (c *crawler) classify() {
	byShape := map[string][]*page{}
	for _, p := range c.pages {
		if p.Why = p.kind; p.Why == crawled.Copy && isCanonicalSlip(p) {
			p.Why = ""
		}
		if p.isHTML && p.Why == "" {
			byShape[p.url.shape.name] = append(byShape[p.url.shape.name], p)
		}
	}
	for _, pages := range byShape {
		c.markThin(pages)
	}
	markRepeats(c.pages)
	for _, p := range c.pages {
		p.Content = p.Status == http.StatusOK && p.Why == ""
	}
}

// isCanonicalSlip reports whether a page with a text of its own names the home page as its
// canonical. A template does that by mistake, and search engines pass over it.
func isCanonicalSlip(p *page) bool {
	home := p.canonical.page
	return p.canonical.path == "/" && !strings.ContainsAny(p.url.path, "?;") && (home == nil || home.Text != p.Text || p.isShell)
}

// markRepeats leaves one original among the pages with the same text: one that is listed, or else the plainest.
func markRepeats(pages []*page) {
	type text struct{ fingerprint, where string }
	rank := func(p *page) int {
		if p.url.isListed {
			return 0
		}
		return 1 + p.url.shape.params
	}
	pages = slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.Text == "" || p.isShell || p.Why != "" })
	slices.SortStableFunc(pages, func(a, b *page) int { return cmp.Or(rank(a)-rank(b), len(a.URL)-len(b.URL)) })
	seen := map[text]bool{}
	for _, p := range pages {
		// A sorted list may have another title, but two files with two titles are two pages.
		file := p.url.path[:strings.IndexAny(p.url.path+"?", "?;")]
		inFile, underTitle := text{p.Text, file}, text{p.Text, " " + p.text.Title}
		if (seen[inFile] || seen[underTitle]) && !p.url.isListed {
			p.Why = crawled.Repeat
		}
		seen[inFile], seen[underTitle] = true, true
	}
}

// dated matches a URL that ends in a date, or has one in its query: /2026/05/, /day-2026-05-01 or ?y=2026&m=5.
var dated = regexp.MustCompile(`(?i)(?:^|\D)(?:19|2\d)\d\d(?:[-/_.]?(?:w?\d\d?|[a-z]{3,9}\b)){0,2}/?(?:\.\w+)?(?:\?.*)?$|[?&][^&]*\D(?:19|2\d)\d\d(?:[-/_.]?w?\d\d?){0,2}(?:&|$)|[?&](?:date|day|week|month|year)=`)

// markThin marks the pages of one shape that hold next to nothing of their own, if they make an endless series.
func (c *crawler) markThin(pages []*page) {
	const fewestDated, fewestChained = 6, 60
	if len(pages) < fewestDated {
		return
	}
	s := pages[0].url.shape
	isDated := func(u *url) bool { return dated.MatchString(u.path) }
	isCalendar := !slices.ContainsFunc(pages, func(p *page) bool { return !isDated(p.url) })
	if !isCalendar && !s.isList && (len(pages) < fewestChained || len(s.waiting) > 2) {
		return
	}
	inSeries := func(u *url) bool { return u.shape.name == s.name || isCalendar && isDated(u) }
	uses := map[string]int{}
	for _, p := range pages {
		for _, used := range slices.Concat(p.text.Words, p.text.Uses) {
			uses[used]++
		}
	}
	isOwn := func(used string) bool { return 2*uses[used] < len(pages) }
	var empty []*page
	chained := 0
	for _, p := range pages {
		file, _, _ := strings.Cut(p.URL, "?")
		isOwnUse := func(address string) bool {
			u := c.byAddress[address]
			return isOwn(address) && (u == nil || !inSeries(u)) && !strings.HasPrefix(address, file+"?")
		}
		if p.url.isListed || !hasNextToNoText(p, isOwn) || slices.ContainsFunc(p.text.Uses, isOwnUse) {
			continue
		}
		if empty = append(empty, p); p.url.from != nil && inSeries(p.url.from.url) {
			chained++
		}
	}
	goesOn := func(p *page) bool {
		return slices.ContainsFunc(p.Links, func(link string) bool { return c.byAddress[link].page == nil && inSeries(c.byAddress[link]) })
	}
	if 2*chained <= len(empty) || len(empty) < fewestDated || !slices.ContainsFunc(empty, goesOn) {
		return
	}
	for _, p := range empty {
		p.Why = crawled.Thin
		p.leadsOn = p.leadsOn || !isCalendar && !s.isList // only its end could show that a plain chain is content
	}
}

// hasNextToNoText allows a page the names of three months, any date, and what its URL says.
func hasNextToNoText(p *page, isOwn func(word string) bool) bool {
	const mostBytes = 30
	size := 0
	for _, word := range p.text.Words {
		n, err := strconv.Atoi(word)
		isDate := err == nil && (n <= 53 || 1900 <= n && n < 3000)
		if isOwn(word) && !isDate && !strings.Contains(p.url.path, word) {
			size += max(len(word), 8)
		}
	}
	return size <= mostBytes && !p.isLong
}
