// Package crawl samples a live site by the shapes of its URLs, so that no calendar or filter can
// drown it. It requests only the typed site, and only with GET. Package crawled holds the result.
package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
	"github.com/robotsmith/robotsmith/internal/live/download"
)

// Options says how to crawl.
type Options struct {
	Client       *http.Client
	Login        *download.Login // may be nil; the site is admitted to it
	UserAgent    string
	Pages        int     // how many to request at most
	Rate         float64 // requests a second; the site's Crawl-delay may lower it
	IgnoreRobots bool
	Progress     func(Progress) // may be nil; is called before each request
}

// Defaults returns the options for a crawl with this client. With robots.txt, sitemaps, styles and scripts, it makes at most 500 requests.
func Defaults(client *http.Client, userAgent string) Options {
	return Options{Client: client, UserAgent: userAgent, Pages: 464, Rate: download.DefaultRate}
}

// Progress is a crawl under way.
type Progress struct {
	Words        string
	Fetched, Met int
	// Snapshot returns what has been seen so far. It may be called only until the callback returns.
	Snapshot func() *crawled.Site
}

// Result is a crawl, whole or cut short. It has no findings. The site's header has its gaps too.
type Result struct {
	account.Ledger
	Site *crawled.Site
}

type crawler struct {
	Options
	account.Ledger
	frontier

	header   crawled.Header
	hosts    []string       // whose addresses count as the site's
	rules    *match.Matcher // nil if they are ignored
	visitor  *download.Visitor
	loggedIn bool
	texts    map[string]string
	delay    time.Duration // the Crawl-delay, if that lowers the rate

	disallowed, actions int // the URLs that were left alone
}

// Run crawls a site. If ctx ends, the result holds what was seen. It fails if no page could be read.
func Run(ctx context.Context, site string, options Options) (*Result, error) {
	login := cmp.Or(options.Login, new(download.Login))
	site, options.Client = login.Admit(site), login.Client(options.Client)
	c := &crawler{Options: options, frontier: newFrontier(), texts: map[string]string{}}
	c.header.Made, c.header.Ended = time.Now().UTC().Format(time.RFC3339), crawled.CutShort
	sitemaps, err := c.readRobots(ctx, site)
	if err != nil {
		return nil, err
	}
	c.loggedIn = login.Covers(c.header.Site)
	start := c.meet(c.header.Start, nil)
	if !c.isAllowed(start) {
		return nil, fmt.Errorf("the site's robots.txt closes %s to this crawler: if the site is yours, crawl it with robotsmith crawl --ignore-robots", prose.Short(start.path))
	}
	c.meet(c.header.Site+"/", nil)
	if err := c.visit(ctx, start); err != nil {
		return nil, fmt.Errorf("%s could not be read: %w", prose.Short(start.address), err)
	}
	if err := c.checkStart(start.page); err != nil {
		return nil, err
	}
	c.readSitemaps(ctx, sitemaps)
	c.visitAll(ctx)
	c.classify()
	if c.header.Ended != crawled.CutShort {
		if c.readAssets(ctx); ctx.Err() != nil {
			c.header.Ended = crawled.CutShort
			c.Doubt("", "The crawl was cut short before it had read the site's styles and scripts.", cutRemedy)
		}
	}
	c.account(start)
	return &Result{c.Ledger, c.snapshot()}, nil
}

// readRobots settles the site's origin, its rules and the rate, and returns the sitemaps that it names.
func (c *crawler) readRobots(ctx context.Context, site string) ([]string, error) {
	if _, err := weburl.Robots(site); err != nil {
		return nil, err
	}
	c.progress("Reading robots.txt")
	r, schemeNote, err := download.Reach(ctx, c.Client, c.UserAgent, site)
	if err != nil {
		return nil, err
	}
	if err := r.Unanswered(); err != nil {
		return nil, err
	}
	if schemeNote != "" {
		c.Warn("%s", schemeNote)
	}
	c.header.Site = strings.TrimSuffix(r.URL, "/robots.txt")
	typed, _, _ := weburl.Split(r.URL)
	c.hosts = []string{weburl.CanonicalHost(typed)}
	// A site that moves its file to https or to www moves its pages there too.
	if moved, err := weburl.Origin(r.FinalURL()); err == nil && moved+"/robots.txt" == r.FinalURL() {
		if host, _, _ := weburl.Split(moved); strings.TrimPrefix(host, "www.") == strings.TrimPrefix(c.hosts[0], "www.") {
			c.header.Site, c.hosts = moved, append(c.hosts, host)
		}
	}
	c.header.Start = c.header.Site + startPath(site)

	dir := r.Directory()
	if !c.IgnoreRobots {
		if r.Outcome(match.Google) == download.Unreachable {
			return nil, fmt.Errorf("%s, so no crawler may fetch the site: if it is yours, crawl it with robotsmith crawl --ignore-robots", r.Cause())
		}
		c.rules = dir.For(c.UserAgent)
		if delay, ok := c.rules.CrawlDelay(dir.File); ok && delay.Seconds()*c.Rate > 1 {
			c.Rate = 1 / delay.Seconds()
			c.delay = delay
		}
	}
	c.visitor = download.NewVisitor(c.Client, c.UserAgent, c.Rate)
	c.keepServed(ctx, r)
	return dir.File.Values(syntax.Sitemap), nil
}

// keepServed records the site's file, or why it may have one that was not seen.
func (c *crawler) keepServed(ctx context.Context, r *download.Response) {
	const doubt = ", so the site may have a robots.txt that the crawl does not hold."
	switch {
	case r.File() != nil && !r.IsWebPage():
		c.header.Robots = r.File().String()
	case r.File() != nil && !c.answersAnything(ctx):
		c.header.RobotsUnread = r.URL + " gives a web page" + doubt
	case r.File() == nil && r.Status != http.StatusNotFound && r.Status != http.StatusGone:
		c.header.RobotsUnread = r.Cause() + doubt
	}
	if c.header.RobotsUnread != "" {
		c.Warn("%s", c.header.RobotsUnread)
	}
}

// answersAnything reports whether the site gives a page, or a redirect, for a file that it cannot have.
func (c *crawler) answersAnything(ctx context.Context) bool {
	answer, err := c.visitor.Get(ctx, c.header.Site+"/robotsmith-no-such-file.txt")
	if err != nil {
		return false
	}
	answer.Body.Close()
	return answer.StatusCode < http.StatusBadRequest
}

// startPath returns the page that was typed with the site, or else its home page.
func startPath(site string) string {
	if !strings.Contains(site, "://") {
		site = "https://" + site
	}
	if path := match.Path(site, match.Google); path != "/robots.txt" {
		return path
	}
	return "/"
}

// checkStart refuses a crawl whose first page leads nowhere on the site.
func (c *crawler) checkStart(p *page) error {
	switch {
	case p.Redirect != "" && (c.pathOf(p.Redirect) == "" || p.Redirect == p.URL):
		return fmt.Errorf("%s redirects to %s, and a crawl stays on the typed site: give that address instead", prose.Short(p.URL), prose.Short(p.location))
	case p.Redirect == "" && p.Status != http.StatusOK:
		return fmt.Errorf("%s could not be read: %w", prose.Short(p.URL), download.StatusError(p.Status))
	}
	return nil
}

// visitAll requests pages until none is worth it, the limit is reached, or the site seems to have had enough.
func (c *crawler) visitAll(ctx context.Context) {
	const mostFailuresInARow = 10
	failures := 0
	for u := c.next(c.classify); u != nil; u = c.next(c.classify) {
		if u.isRefused = !c.mayFetch(u); u.isRefused {
			continue
		}
		if len(c.pages) >= c.Pages {
			c.header.Ended = crawled.AtLimit
			return
		}
		err := c.visit(ctx, u)
		if failures++; err == nil {
			failures = 0
		}
		_, isDismissed := errors.AsType[*download.WaitError](err)
		switch {
		case ctx.Err() != nil:
			c.Doubt("", "The crawl was cut short after "+prose.Count(len(c.pages), "page")+".", cutRemedy)
			return
		case isDismissed || failures == mostFailuresInARow:
			c.Doubt("", fmt.Sprintf("The crawl was cut short at %s, as %v.", prose.Short(u.path), err), "Crawl it again later, at a lower --rate.")
			return
		}
	}
	c.header.Ended = crawled.Finished
}

const cutRemedy = "Crawl the site again, or take this crawl as it is with --whole."

func (c *crawler) isAllowed(u *url) bool { return c.rules == nil || c.rules.Allowed(u.path) }

func (c *crawler) mayFetch(u *url) bool {
	switch {
	case !c.isAllowed(u):
		c.disallowed++
	case u.isAction, destructive.MatchString(u.path), c.loggedIn && looksLikeAction(u.path):
		c.actions++
	default:
		return true
	}
	return false
}

func (c *crawler) progress(format string, args ...any) {
	if c.Progress == nil {
		return
	}
	words := fmt.Sprintf(format, args...)
	if c.delay > 0 {
		words = fmt.Sprintf("The site asks for %v between requests. %s", c.delay, words)
	}
	c.Progress(Progress{words, len(c.pages), len(c.urls), func() *crawled.Site { c.classify(); return c.snapshot() }})
}

func (c *crawler) snapshot() *crawled.Site {
	s := &crawled.Site{Header: c.header, Pages: make([]crawled.Page, len(c.pages))}
	s.Version, s.Rows, s.Platform = crawled.Version, len(c.pages), platformOf(c.pages)
	s.Gaps, s.Warnings = append([]account.Gap{}, c.Gaps...), append([]string{}, c.Warnings...)
	s.Sitemaps, s.Listed = append([]string{}, s.Sitemaps...), []string{}
	for i, p := range c.pages {
		s.Pages[i], s.Pages[i].Listed = p.Page, p.url.isListed
	}
	for _, u := range c.urls {
		if u.isListed && u.page == nil {
			s.Listed = append(s.Listed, u.address)
		}
	}
	return s
}
