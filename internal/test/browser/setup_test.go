package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The controls that many tests use.
const (
	noAIRules  = "No, add no AI rules"
	noTraining = "Yes, keep out AI training"
	noAI       = "Yes, keep out all AI"
	closeURL   = "Close this URL to all search crawlers"
	openURL    = "Open this URL to all search crawlers"
)

// inView checks that controls are wholly in the window, with some pixels to spare below, and that nothing covers them.
func (p *page) inView(spare int, names ...string) {
	p.t.Helper()
	for _, name := range names {
		if !eval[bool](p, `const e = find(a[0]), box = e.getBoundingClientRect();
			return box.top >= 0 && box.bottom + a[1] <= innerHeight && e.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2))`, name, spare) {
			p.t.Errorf("%s is not in view", name)
		}
	}
}

func TestTheFirstScreenHoldsTheUsualChoices(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.do(chromedp.EmulateViewport(1280, 800))
	p.shows(".toolbar > p", "A robots.txt tells")
	for i, step := range []func(){func() {}, func() { p.choose("css #platform", "WordPress") }, func() { p.click(noTraining) }} {
		step()
		p.inView(90, "css #platform", noAI, "A folder to close", "New sitemap")
		p.inView(0, "Download", "css #url")
		p.photograph(fmt.Sprint("first-screen-", i))
	}
	for _, tab := range []string{"Map", "Who can crawl", "Live site"} {
		p.click(tab)
		p.settle()
		p.inView(0, "css #results-panel")
		if box := p.boxOf("#results-panel"); box.Height < 380 {
			t.Errorf("%s has only %v", tab, box)
		}
		p.photograph("room-" + tab)
	}
	p.click("css #tab-findings")
	p.fill("A folder to close", "/drafts/"+kb.Enter)
	p.fill("New sitemap", "https://tea.example/wp-sitemap.xml")
	p.fill("css #url", "/drafts/spring-teas")
	p.dismiss()
	p.shows(".answer", "Disallowed")
	p.photograph("manual")
	p.do(chromedp.EmulateViewport(1920, 1080))
	p.inspect("wide")
}

func TestEachAnswerAboutAIIsOneStep(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	own := rules("/a/")
	p.openFile(own)
	p.click(noAI)
	all := p.text()
	p.shows(".preset-group summary", "Block all AI crawlers")
	if eval[int](p, `return document.querySelectorAll(".group").length`) != 1 {
		t.Error("the preset's group is not folded")
	}
	p.click(noTraining)
	p.holds("GPTBot")
	p.lacks("OAI-SearchBot")
	p.click("Undo")
	p.hasText(all)
	p.shows("#ai .choice:has(:checked)", noAI)
	p.clickAtOnce(noTraining, noAI, noAIRules)
	p.hasText(own)
}

func TestATypedFolderIsNeverLeftBehind(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile(rules("/a/"))
	p.slowDown()
	p.fill("A folder to close", "drafts")
	if got := p.download("robots.txt", "Download"); got != rules("/a/", "/drafts/") {
		t.Errorf("downloaded %q", got)
	}
	p.click("Folder, page, file type or parameter")
	p.fill("Which one", "old")
	if got := p.download("robots.txt", "Download"); got != rules("/a/", "/drafts/", "/old/") {
		t.Errorf("downloaded %q", got)
	}
	p.click("Open /drafts/ again")
	p.hasText(rules("/a/", "/old/"))

	p.fill("Which one", "/")
	p.click("css #url", "Cancel")
	p.shows("#summary", "Not in the file", "has not been added")
}

func TestDownloadWaitsForWhatWasTyped(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.click("Open /cart/ again") // of the example
	p.lacks("/cart/")
	p.openFile(rules("/a/") + "Allow: /blog/feed\n")
	p.fill("A folder to close", "my drafts")
	p.click("Download")
	p.shows("dialog[open]", "not in the file", "my drafts")
	p.click("Cancel")
	p.fill("A folder to close", "blog")
	p.click("Download")
	p.shows("dialog[open]", "Are you sure?")
	p.click("Yes, do it")
	if got := p.download("robots.txt", "Download"); !strings.Contains(got, "Disallow: /blog/") {
		t.Errorf("downloaded %q", got)
	}
}

func TestASitemapsPathAsksForTheSite(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile(blank)
	p.slowDown()
	p.fill("New sitemap", "/wp-sitemap.xml"+kb.Enter)
	p.focuses("Which site is it on?")
	p.keys("my shop" + kb.Enter)
	p.shows(".site-question", "not the address of a site")
	p.fill("Which site is it on?", "shop.example/about"+kb.Enter)
	const first = blank + "\nSitemap: https://shop.example/wp-sitemap.xml\n"
	p.hasText(first)
	p.keys(kb.Enter + "/b.xml" + kb.Enter + "/c.xml")
	p.hasText(first + "Sitemap: https://shop.example/b.xml\nSitemap: https://shop.example/c.xml\n")

	p.openFile(rules("/a/"))
	p.setStore(map[string]string{"site": "https://other.example/robots.txt"})
	p.fill("New sitemap", "/s.xml")
	p.hasText(rules("/a/") + "\nSitemap: https://other.example/s.xml\n")
}

func TestTheTesterLeadsWithTheUsualEdit(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.shows(".answer", "Allowed Line 4")
	p.shows(".answer-actions", closeURL+" Only to Googlebot")
	p.fill("Crawler", "GPTBot"+kb.Enter)
	p.click("Close this URL to GPTBot")
	p.shows(".notice .info", "GPTBot")
}

func TestADialogKeepsTheFileAsItIs(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.click(noTraining)
	before := p.text()
	eval[bool](p, `const {confirm} = await import(new URL("state/notice.js", location));
		confirm("Are you sure?", "This would do more than it says.", "Yes, do it", ["It opens /admin/ to Googlebot."]);
		return true`)
	p.focuses("Cancel")
	p.shows("dialog .primary", "Cancel")
	p.inspect("objections")
	p.ctrl("z")
	p.click("Cancel")
	p.hasText(before)
}

func TestASmallPhoneFitsAndCanBeTouched(t *testing.T) {
	t.Parallel()
	p := newPage(t, "serve")
	p.load(theRig(t).addresses["serve"])
	p.click("css #drafts", "Rename Untitled")
	p.keys("www." + strings.Repeat("teapots", 8) + ".example" + kb.Enter)
	p.click("Close", noTraining, "Folder, page, file type or parameter")
	p.choose("css #platform", "WordPress")
	p.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateTouch))
	for _, tab := range []string{"findings", "list", "map", "expect", "grid", "changes", "live"} {
		p.tap("css #tab-" + tab)
		p.inView(0, "css #results-panel")
		faults := eval[[]string](p, `const small = [...document.querySelectorAll("button:not(.link), summary, select, textarea, input:not(.choice *), .choice")]
				.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => "too small: " + e.outerHTML.slice(0, 100));
			return document.documentElement.scrollWidth > 320 ? [...small, "the page scrolls sideways"] : small`)
		if len(faults) > 0 {
			t.Errorf("%s: %q", tab, faults)
		}
	}
	p.inspect("small-phone")
}
