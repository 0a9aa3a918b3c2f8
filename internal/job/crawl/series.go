package crawl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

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

// hasNextToNoText allows a page the names of three months, years, days in a row, and what its URL says.
func hasNextToNoText(p *page, isOwn func(word string) bool) bool {
	const mostBytes = 30
	size, inURL := 0, strings.FieldsFunc(strings.ToLower(p.url.path), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range p.text.Words {
		n, err := strconv.Atoi(word)
		isDay := n <= 53 && (slices.Contains(p.text.Words, strconv.Itoa(n-1)) || slices.Contains(p.text.Words, strconv.Itoa(n+1)))
		isInURL := slices.ContainsFunc(inURL, func(part string) bool { return strings.TrimLeft(part, "0") == strings.TrimLeft(word, "0") })
		if isDate := err == nil && (isDay || 1900 <= n && n < 3000); isOwn(word) && !isDate && !isInURL {
			size += max(len(word), 8)
		}
	}
	return size <= mostBytes && !p.isLong
}
