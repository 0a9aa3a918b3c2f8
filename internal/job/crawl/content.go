package crawl

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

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
