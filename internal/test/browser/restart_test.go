package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTypingOutlastsAStoppedServer(t *testing.T) {
	t.Parallel()
	p, stopped := openStoppable(t)
	p.openFile("User-agent: *\nDisallow: /a\n")
	p.fill("css #url", "/ab")
	p.fill("Path of rule 1", "/b")
	p.shows("#verdict", "Allowed")

	stopped.Store(true)
	eval[bool](p, `document.activeElement.select(); return true`)
	p.do(chromedp.KeyEvent("/ab"))
	p.shows("[role=alert]", "Start robotsmith serve again")
	p.shows("#verdict", "Not tested")

	stopped.Store(false)
	p.hasText("User-agent: *\nDisallow: /ab\n")
	p.shows("#verdict", "Disallowed")
	if eval[bool](p, `return document.body.innerText.includes("does not answer")`) {
		t.Error("the page still says that the engine does not answer")
	}
	p.takeProblems() // the browser logs each failed request
}
