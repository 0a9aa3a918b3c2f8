package crawl

import (
	"cmp"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/robotsmith/robotsmith/internal/input/crawled"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// classify decides which pages are content. A repeat and an endless series show only among several pages.
func (c *crawler) classify() {
	for _, p := range c.pages {
		if p.Why = p.kind; p.Redirect != "" && isPassing(p) {
			p.Why = crawled.Action
		}
	}
	c.forgiveCanonicals()
	byShape := map[string][]*page{}
	for _, p := range c.pages {
		if p.isHTML && p.Why == "" {
			byShape[p.url.shape.name] = append(byShape[p.url.shape.name], p)
		}
	}
	for _, pages := range byShape {
		c.markThin(pages)
	}
	c.markRepeats()
	for _, p := range c.pages {
		p.Content = p.Status == http.StatusOK && p.Why == ""
	}
}

// isPassing reports whether a redirect is all that its URL is for. Any other may be a gate, with content behind it.
func isPassing(p *page) bool {
	return looksLikeAction(p.url.path) || !p.url.isFollowed && p.url.from != nil && p.url.from.Redirect == "" && !p.url.isListed || fileOf(p.Redirect) == fileOf(p.URL)
}

func fileOf(address string) string { return address[:strings.IndexAny(address+"?", "?;")] }

// forgiveCanonicals takes pages for their own canonical where the site's choice is a slip, which
// search engines pass over too: it leads nowhere or back, or many articles name one page.
func (c *crawler) forgiveCanonicals() {
	type group struct{ shape, canonical string }
	copies, leads := map[group][]*page{}, map[uint64]int{}
	for _, p := range c.pages {
		if leads[p.text.Lead]++; p.Why != crawled.Copy {
			continue
		}
		target := c.endOf(p.canonical).page
		isHome := p.canonical.path == "/" && fileOf(p.URL) == p.URL && (target == nil || target.Text != p.Text || p.isShell)
		if isHome || target == p || target != nil && (target.Status/100 == 4 || target.canonical == p.url && len(p.URL) <= len(target.URL)) {
			p.Why = ""
		}
		key := group{p.url.shape.name, p.canonical.path}
		copies[key] = append(copies[key], p)
	}
	for _, pages := range copies {
		articles := slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.text.Lead == 0 || leads[p.text.Lead] > 1 })
		if len(articles) >= 3 && 2*len(articles) > len(pages) {
			for _, p := range articles {
				p.Why = ""
			}
		}
	}
}

// endOf follows a URL's redirects, as far as they are known.
func (c *crawler) endOf(u *url) *url {
	for range download.MaxRedirects {
		if u.page != nil && c.byAddress[u.page.Redirect] != nil {
			u = c.byAddress[u.page.Redirect]
		}
	}
	return u
}

// markRepeats leaves one original among the pages with the same text: one that is listed, or else the plainest.
func (c *crawler) markRepeats() {
	rank := func(p *page) int {
		if p.url.isListed {
			return 0
		}
		return 1 + p.url.shape.params
	}
	pages := slices.DeleteFunc(slices.Clone(c.pages), func(p *page) bool { return p.Text == "" || p.isShell || p.Why != "" })
	slices.SortStableFunc(pages, func(a, b *page) int { return cmp.Or(rank(a)-rank(b), len(a.URL)-len(b.URL)) })
	// A sorted list may have another title, but two files with two titles are two pages. Many
	// files with one text are not copies either: what they hold has not been seen.
	const mostFiles = 3
	inFile, underTitle, files := map[[2]string]*page{}, map[[2]string]*page{}, map[string]int{}
	for _, p := range pages {
		if key := [2]string{p.Text, fileOf(p.URL)}; inFile[key] == nil {
			inFile[key] = p
			files[p.Text]++
		}
	}
	for _, p := range pages {
		key := [2]string{p.Text, p.text.Title}
		underTitle[key] = cmp.Or(underTitle[key], p)
		original, other := inFile[[2]string{p.Text, fileOf(p.URL)}], underTitle[key]
		if original == p && (files[p.Text] <= mostFiles || path.Base(fileOf(other.URL)) == path.Base(fileOf(p.URL))) {
			original = other
		}
		if original == p || p.url.isListed {
			continue
		}
		if p.Why = crawled.Repeat; original.url.shape.params == 1 {
			c.meet(fileOf(original.URL), original) // which may be the true original, though nothing links to it
		}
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
