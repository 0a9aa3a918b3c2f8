package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestEditing holds the page to the laws of editing. Each case opens its own file, so several share a page.
func TestEditing(t *testing.T) {
	t.Parallel()
	cases := []struct {
		name string
		run  func(*page)
	}{
		{"example", theExampleReachesNoDownload},
		{"presets", presetsTakeAwayOnlyWhatTheyWrote},
		{"platforms", platformsLeaveNoTrace},
		{"half-typed", halfTypedValuesLeaveNoTrace},
		{"new-rows", keysLandInTheirRow},
		{"long-group", aRowStaysInALongGroup},
		{"intentions", intentionsHoldOrAsk},
		{"shared", sharedRulesStayInStep},
		{"enter", enterMakesANewLine},
		{"sitemaps", sitemapsKeepTheirIdentity},
		{"paste", pastedLinesStayLines},
		{"twice", aGestureActsOnce},
		{"late-fix", aLateFixIsMadeOrExplained},
		{"first-crawler", aGroupOutlivesItsFirstCrawler},
		{"new-file", aNewFileForgetsRefusedValues},
		{"tester", theTesterOpensAndCloses},
	}
	// A quick engine sees every half-typed value, and a slow one falls behind the keys.
	for some := range slices.Chunk(cases, 4) {
		t.Run("from-"+some[0].name, func(t *testing.T) {
			t.Parallel()
			onBoth(t, func(t *testing.T, p *page) {
				if p.transport == "wasm" {
					p.slowDown()
				}
				for _, c := range some {
					t.Run(c.name, func(t *testing.T) {
						p.t = t
						c.run(p)
						p.viewsAgree()
					})
				}
			})
		})
	}
}

// viewsAgree checks that the editor shows the file, and that each line has an id of its own.
func (p *page) viewsAgree() {
	p.t.Helper()
	fault := eval[string](p, `const {EditorView} = await import(new URL("third_party/bundle.js", location));
		const {ids, store: {text}} = await import(new URL("state/store.js", location));
		const {doc} = EditorView.findFromDOM(find("css .cm-editor")).state;
		if (doc.toString() !== text.value.replace(/\r\n?/g, "\n")) return "the editor shows " + doc;
		return ids.value.length === doc.lines && new Set(ids.value).size === doc.lines ? "" : "the ids are " + ids.value`)
	if fault != "" {
		p.t.Errorf("%s, for the file:\n%s", fault, p.text())
	}
}

func TestTouchAlone(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.tap("Allow a path")
	p.focuses("Path of rule 4")
	p.tap("Disallow a path") // which moves, as the empty row goes
	p.keys("/a/")
	p.hasText(rules("/a/"))
	p.tap("Remove rule 1")
	p.hasText(blank)
}

func theExampleReachesNoDownload(p *page) {
	for _, c := range []struct {
		edit func()
		want string
	}{
		{func() { p.fill("Path of rule 2", "/b/"); p.focuses("Path of rule 1") }, rules("/b/")},
		{func() { p.click("Disallow a path"); p.keys("/c/") }, rules("/c/")},
		{func() { p.fill("New sitemap", "https://a.example/s") }, blank + "\nSitemap: https://a.example/s\n"},
		{func() { p.click(editor); p.ctrl(kb.End); p.keys("# mine") }, blank + "# mine"},
		{func() { p.click("Start empty") }, blank},
	} {
		p.shows("#summary", "Example")
		c.edit()
		p.hasText(c.want)
		p.click("Undo")
		p.hasText(shopFile)
	}
	for _, button := range []string{noTraining, closeURL} {
		p.click(button)
		p.lacks("/cart/", "example.com")
		p.click("Undo")
	}
	p.click("Copy", "Cancel", "Download")
	p.shows("dialog", "only the example")
	if got := p.download("robots.txt", "Keep these rules"); got != shopFile {
		p.t.Errorf("downloaded %q", got)
	}
	p.fill("Path of rule 1", "/b/")
	p.hasText(strings.Replace(shopFile, "/cart/", "/b/", 1))
}

func presetsTakeAwayOnlyWhatTheyWrote(p *page) {
	const own = "# Ours\nUser-agent: *\nDisallow: /a/\n\n# Legal asked for this\nUser-agent: GPTBot\nDisallow: /\n"
	p.openFile(own)
	p.click(noTraining)
	training := p.text()
	p.click(noAI, noTraining)
	p.holds("block-ai-training", "CCBot")
	p.click(noAIRules)
	p.hasText(own)
	if training == own {
		p.t.Error("the preset wrote nothing")
	}
	p.click("Remove group 1")
	p.holds("# Ours\n")

	p.openFile("User-agent: GPTBot\nAllow: /\n")
	p.click(noTraining)
	p.shows("#ai .note.warning", "ine 2")
}

func platformsLeaveNoTrace(p *page) {
	own := rules("/wp-admin/", "/admin/", "/search/", "/tmp/", "/mine/")
	p.openFile(own)
	eval[bool](p, `find("css #platform").focus(); return true`)
	p.keys(kb.ArrowDown)
	p.keys(strings.Repeat(kb.ArrowDown, 3))
	if at := eval[int](p, `return find("css #platform").selectedIndex`); at != 4 {
		p.t.Errorf("four arrows led to option %d", at)
	}
	p.holds("/wp-admin/\n", "/admin/\n", "/search/\n", "/tmp/\n", "/mine/\n")
	p.keys(strings.Repeat(kb.ArrowUp, 4))
	p.hasText(own)
}

func halfTypedValuesLeaveNoTrace(p *page) {
	p.openFile(rules("/a/"))
	p.click("Disallow a path")
	p.keys("shop", ".example", ".com", "/drafts/")
	p.lacks("/shop")
	p.click("Remove rule 2", "Crawl delay", "Crawl delay in seconds")
	p.keys("0", ",", "5")
	p.click("css #url")
	p.hasText(rules("/a/"))
	p.shows("#summary .error", "Not in the file: Crawl delay in seconds")
	p.shows(".delay input", "0,5")
	if eval[bool](p, `return !!find("css #results .outcome.good")`) {
		p.t.Error("the findings are green beside a refused value")
	}
	p.fill("Crawl delay in seconds", "5")
	p.shows("#results", "Crawl-delay")
	p.click("Undo")
	p.hasText(rules("/a/"))
}

func keysLandInTheirRow(p *page) {
	p.openFile(blank)
	p.click("Path of rule 1")
	p.keys("/cart/" + kb.Enter + "/account/" + kb.Enter + "/x" + kb.Enter + kb.Enter)
	p.focuses("Path of rule 4")
	p.click("Add a group for a crawler")
	p.keys("GPTBot" + kb.Enter + "/own/" + kb.Enter + "/two/")
	p.holds(rules("/cart/", "/account/", "/x")+"\nUser-agent: GPTBot\n", "Disallow: /own/\nDisallow: /two/\n")
	p.lacks("Disallow:\n")
	p.focuses("Path of rule 2")
}

func aRowStaysInALongGroup(p *page) {
	var paths []string
	for i := range 40 {
		paths = append(paths, fmt.Sprintf("/p%d/", i))
	}
	p.openFile(rules(paths...))
	p.click("Form and presets")
	p.fill("Find a rule", "p3")
	p.click("Disallow a path")
	p.keys("/", "user/profile")
	p.focuses("Path of rule 41")
	p.fill("Path of rule 4", "/other/")
	p.focuses("Path of rule 4")
	p.hasText(rules(append(slices.Replace(paths, 3, 4, "/other/"), "/user/profile")...))
}

func intentionsHoldOrAsk(p *page) {
	p.openFile(rules("/a/"))
	p.click("Folder, page, file type or parameter")
	p.fill("Which one", "https://shop.example/"+kb.Enter)
	p.click("Cancel")
	p.hasText(rules("/a/"))
	p.click("Add", "Yes, do it")
	p.holds("Disallow: /\n")
	p.shows("#summary .error", "Googlebot")
	p.click("Undo")

	p.choose("What to block or allow", "a file type")
	p.fill("Which one", "pdf"+kb.Enter+"zip"+kb.Enter)
	p.shows(".intention", "type pdf", "type zip")
	p.choose("Block or allow", "Allow")
	p.choose("What to block or allow", "a folder")
	p.fill("Which one", "/downloads/"+kb.Enter)
	p.fill("css #url", "/downloads/a.pdf")
	p.shows("#verdict", "Disallowed")
	p.click("Remove: Block files of type pdf")
	p.lacks("pdf")
	p.holds("zip")
}

func sharedRulesStayInStep(p *page) {
	p.openFile("User-agent: bingbot\nDisallow: /search/\n\n" + rules("/a/"))
	p.click("Also follow the rules for all crawlers")
	following := p.text()
	p.click("Disallow a path")
	p.keys("/")
	p.click("css #url", "Path of rule 2")
	p.keys(kb.End + "search/")
	p.lacks("Disallow: /\n")
	p.click("Remove rule 2")
	p.hasText(following)

	// The copy is written above the caret, which must stay where it is.
	p.click(editor)
	p.ctrl(kb.End)
	p.keys("Disallow: /", "t")
	p.do(chromedp.KeyEvent("mp/"))
	got := p.download("robots.txt", "Download")
	if strings.Count(got, "Disallow: /tmp/") != 2 || strings.Count(got, "Disallow:") != 5 {
		p.t.Errorf("downloaded:\n%s", got)
	}
	for p.text() != following {
		p.click("Undo")
		if text := p.text(); strings.Count(text, "Disallow: /") != 3 && strings.Count(text, "Disallow: /") != 5 {
			p.t.Fatalf("an undo parted a rule from its copy:\n%s", text)
		}
	}
}

func enterMakesANewLine(p *page) {
	p.openFile("#\n")
	p.click(editor)
	p.ctrl(kb.End)
	for _, name := range []string{"GPTBot", "Bot"} {
		p.keys("User-agent: ", name)
		p.shows(".cm-tooltip-autocomplete", "Bot")
		p.keys(kb.Enter)
	}
	p.keys("Disallow: /")
	p.hasText("#\nUser-agent: GPTBot\nUser-agent: Bot\nDisallow: /")
}

func sitemapsKeepTheirIdentity(p *page) {
	const second = "Sitemap: https://a.example/2\n"
	p.openFile(blank + "Sitemap: https://a.example/1\n" + second)
	p.fill("Sitemap 1", kb.Backspace)
	p.hasText(blank + second)
	p.focuses("Sitemap 1")
	p.click("Remove sitemap 1")
	p.hasText(blank + second)
	p.shows(`[aria-label="Sitemap 1"]`, "/2")
}

func pastedLinesStayLines(p *page) {
	p.click("Open", "Paste a robots.txt…")
	p.paste("Text to open", "User-agent: *\r\nDisallow:\r\n")
	p.keys("#")
	p.click("Open this text")
	p.hasText("User-agent: *\r\nDisallow:\r\n#")

	p.openFile(blank)
	p.paste("Path of rule 1", "/a/\r\n/b/\r\n/c/\r\n")
	p.paste("New sitemap", "https://a.example/1\nhttps://a.example/2")
	p.hasText(rules("/a/", "/b/", "/c/") + "\nSitemap: https://a.example/1\nSitemap: https://a.example/2\n")
}

func aGestureActsOnce(p *page) {
	p.openFile(rules("/a/", "/b/", "/c/") + "Disalow: /d/\nDisalow: /e/\n")
	p.doubleClick("Write Disallow: /d/")
	p.doubleClick("Remove rule 1")
	p.hasText(rules("/b/", "/c/", "/d/") + "Disalow: /e/\n")

	p.clickAtOnce("Remove rule 1", "Remove rule 1", "Remove rule 3")
	p.hasText(rules("/c/") + "Disalow: /e/\n")

	p.openFile("User-agent: *\nDisalow: /d/\nDisalow: /e/\n")
	x, y := p.middle("css .cm-lintRange-error")
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
	p.doubleClick("css .cm-diagnosticAction")
	p.hasText("User-agent: *\nDisalow: /d/\nDisallow: /e/\n")

	p.tabTo(closeURL)
	p.enter("keyDown", "keyDown", "keyUp")
	p.settle()
	p.shows("#verdict", "Disallowed")
}

func aLateFixIsMadeOrExplained(p *page) {
	p.openFile(rules("/a/", "/b/") + "Disalow: /d/\nDisalow: /e/\n")
	p.clickAtOnce("Remove rule 1", "Write Disallow: /d/", "Write Disallow: /e/")
	p.hasText(rules("/b/", "/d/", "/e/"))

	p.openFile(rules("/a/") + "Disalow: /d/\nDisalow: /e/\n")
	p.clickAtOnce("Write Disallow: /d/", "Write Disallow: /d/")
	p.shows(".notice", "no longer fits")
	p.hasText(rules("/a/", "/d/") + "Disalow: /e/\n")
}

func aGroupOutlivesItsFirstCrawler(p *page) {
	p.openFile("User-agent: a\nUser-agent: b\nUser-agent: c\nDisallow: /a/\n")
	p.clickAtOnce("Remove a", "Remove a", "Disallow a path")
	p.keys("/b/")
	p.hasText("User-agent: b\nUser-agent: c\nDisallow: /a/\nDisallow: /b/\n")
	p.clickAtOnce("Remove b", "Remove group 1")
	p.lacks("User-agent: c")
}

func aNewFileForgetsRefusedValues(p *page) {
	p.openFile(rules("/a/"))
	p.fill("New sitemap", "nonsense")
	p.shows("#summary", "Not in the file")
	p.click("New")
	p.clickAtOnce("Blank group", noTraining)
	p.holds("GPTBot")
	p.lacks("/a/")
	if eval[bool](p, `return !!document.querySelector(".refusal")`) {
		p.t.Error("the new file is blamed for a value of the old one")
	}
}

func theTesterOpensAndCloses(p *page) {
	p.openFile(rules("/"))
	p.shows("#summary .error", "Googlebot")
	p.fill("css #url", "/a/b")
	p.click(openURL)
	p.shows("#verdict", "Allowed")
	p.click(closeURL)
	p.shows("#verdict", "Disallowed")
}

// rules returns a file that closes these paths to all crawlers.
func rules(paths ...string) string {
	return "User-agent: *\nDisallow: " + strings.Join(paths, "\nDisallow: ") + "\n"
}
