package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func manyRules(count int) string {
	var file strings.Builder
	file.WriteString("User-agent: *\n")
	for i := range count {
		fmt.Fprintf(&file, "Disallow: /shelf-%d/\n", i)
	}
	return file.String()
}

// linesInView is an expression for the number of the editor's lines that are wholly on the screen.
const linesInView = `[...document.querySelectorAll(".cm-line")].filter((line) => {
	const [box, frame] = [line, line.closest(".cm-scroller")].map((e) => e.getBoundingClientRect());
	return box.top >= Math.max(frame.top, 0) && box.bottom <= Math.min(frame.bottom, innerHeight);
}).length`

type paneBox struct{ X, Y, Width, Height int }

func (p *page) boxOf(selector string) paneBox {
	p.t.Helper()
	return eval[paneBox](p, `const {x, y, width, height} = document.querySelector(a[0]).getBoundingClientRect();
		return Object.fromEntries(Object.entries({X: x, Y: y, Width: width, Height: height}).map(([k, v]) => [k, Math.round(v)]))`, selector)
}

func (p *page) dragSideways(name string, by float64) {
	p.t.Helper()
	x, y := p.middle(name)
	for _, event := range []input.DispatchMouseEventParams{
		{Type: "mousePressed", X: x, Y: y, Button: "left"},
		{Type: "mouseMoved", X: x + by, Y: y, Button: "left"},
		{Type: "mouseReleased", X: x + by, Y: y, Button: "left"},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
		p.check(err)
	}
	p.settle()
}

func TestLongFileComesFirst(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.do(chromedp.EmulateViewport(1366, 768))
	start := p.boxOf(".editor")
	p.click(noTraining)
	if now := p.boxOf(".editor"); now.X != start.X || now.Width != start.Width {
		t.Errorf("an edit moved the editor from %v to %v", start, now)
	}

	p.openFile(manyRules(600) + "Disalow: /typo/\n")
	if lines := eval[int](p, "return "+linesInView); lines < 22 {
		t.Errorf("%d lines are in view", lines)
	}
	if box := p.boxOf(".take-away"); box.Y+box.Height > 768 {
		t.Errorf("Download is out of view, at %v", box)
	}

	p.click("Give the results the whole window")
	if box := p.boxOf("#results"); box.Width < 1300 || box.Height < 650 {
		t.Errorf("the results have only %v", box)
	}
	p.click("css .findings .link")
	p.focuses("Text of robots.txt")
	p.shows(".cm-content", "Disalow: /typo/")

	before := p.boxOf(".editor")
	p.ctrl("a")
	p.keys("#")
	if now := p.boxOf(".editor"); now.X != before.X || now.Y != before.Y || now.Width != before.Width {
		t.Errorf("typing moved the editor from %v to %v", before, now)
	}
}

func TestANoticeHidesNoControl(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.click("css #drafts", "Rename Untitled")
	p.keys(strings.Repeat("W", 30) + kb.Enter)
	p.click("Close", "Only to Googlebot")
	p.shows(".notice", "a group of its own")
	for _, width := range []int64{960, 1366, 1920} {
		p.do(chromedp.EmulateViewport(width, 768))
		p.settle()
		p.inView(0, "Undo", "css #platform", "Dismiss", "Download", "css #url")
	}
}

func TestPanesRememberTheirSizes(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	form, results := p.boxOf("#form"), p.boxOf("#results")
	p.dragSideways("css .splitter.for-form", -100)
	dragged := p.boxOf("#form")
	if moved := form.Width - dragged.Width; moved < 98 || moved > 102 {
		t.Errorf("a drag of 100 px moved the splitter by %d", moved)
	}
	p.click("css .splitter.for-results")
	p.keys(kb.ArrowLeft)
	grown := p.boxOf("#results")
	if grown.Width <= results.Width {
		t.Errorf("the arrow key left the results at %v", grown)
	}
	p.click("Fold the form")
	p.focuses("Form and presets")

	p.reload()
	p.click("Form and presets")
	if p.boxOf("#form") != dragged || p.boxOf("#results") != grown {
		t.Errorf("after a reload, the form has %v and the results %v", p.boxOf("#form"), p.boxOf("#results"))
	}
}

func TestFindingsAreOrderedAndCurrent(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile("User-agent: *\nDisallow: /a/\nDisallow: /a/b/\nDisallow: /a/c/\nDisalow: /d/\n")
	const badges = `return [...document.querySelectorAll(".findings .badge")].map((e) => e.textContent).join()`
	if got := eval[string](p, badges); got != "error,2 notes" {
		t.Errorf("the findings are %s", got)
	}
	p.click("css .notes summary")
	p.shows(".notes", "line 3", "line 4")

	p.openFile("User-agent: *\nDisallow: /a/\n")
	p.shows("#results", "No mistakes found")
	p.click("css .cm-content")
	eval[bool](p, `window.fetch = () => Promise.reject(new TypeError("stopped")); return true`)
	p.do(chromedp.KeyEvent("x"))
	p.shows("#results", "Findings ?", "has not been checked")
	if eval[bool](p, `return !!find("css #results .outcome.good")`) {
		t.Error("the findings are green for a text that was not reviewed")
	}
}

func TestDroppedListGoesToTheList(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	const drop = `const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([a[1]], a[0]));
		return find("css .cm-content").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`
	const file = "User-agent: *\nDisallow: /cart/\n"
	eval[bool](p, drop, "robots.txt", file)
	p.hasText(file)
	p.click("Fold the results")
	eval[bool](p, drop, "pages.csv", "Address,Status\nhttps://example.com/cart/1,200\n")
	p.middle("css .list")
	p.shows(".list", "/cart/1")
	p.hasText(file)
}

func TestLongRulesWrapOnAPhone(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.do(chromedp.EmulateViewport(390, 844))
	p.openFile("User-agent: *\nDisallow: /" + strings.Repeat("teapots/", 12) + "\n")
	for _, selector := range []string{".cm-line:nth-child(2)", ".rule .field"} {
		if box := p.boxOf(selector); box.Height < 55 || box.X+box.Width > 390 {
			t.Errorf("%s is not wrapped: %v", selector, box)
		}
	}
}
