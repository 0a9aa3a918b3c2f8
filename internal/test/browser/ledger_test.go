package browser

import (
	"fmt"
	"strings"
	"testing"
)

// dropOn drops a file on a control.
func (p *page) dropOn(name, file, content string) {
	p.t.Helper()
	eval[bool](p, `const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([a[2]], a[1]));
		return find(a[0]).dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`, name, file, content)
}

// hasNo fails if a control or an element is on show.
func (p *page) hasNo(name string) {
	p.t.Helper()
	p.settle()
	if eval[bool](p, `return !!find(a[0])`, name) {
		p.t.Errorf("the page shows %s", name)
	}
}

func TestThePageSaysWhatItDidNotRead(t *testing.T) {
	t.Parallel()
	const vouch, panel = "These files are complete", "css .whole-panel"
	site, p := newLiveSite(t), open(t, "serve")
	p.dropOn("css .cm-content", "robots.ts", "export default () => ({ rules: { userAgent: '*' } })\n")
	p.shows(".notice", "source code")
	p.dismiss()

	p.click("Live site")
	p.fill("Address of the site", site.URL)
	p.click("Load its file")
	p.hasText(liveFile)
	p.fill("css #url", "http://localhost/a")
	p.shows("#verdict", "Not tested", "localhost has a robots.txt of its own")
	p.fill("css #url", "/a")
	p.shows("#verdict .good", "Allowed")

	p.click("Test a list")
	p.dropOn(panel, "empty.log", "")
	p.shows("#results .gap", "Incomplete. empty.log")
	p.dismiss()
	p.dropOn(panel, "quote.csv", "Page,Clicks\n/a,1\n\"/b,2\n/c,3\n")
	p.shows("#results .list", "/a")
	p.shows("#results .gap", "Incomplete.")
	p.hasNo("css #results .good")
	p.hasNo(vouch)

	export := "Top pages,Clicks,Impressions\n"
	for i := range 1000 {
		export += fmt.Sprintf("/tea/%d,2,3\n", i)
	}
	p.dropOn(panel, "pages.csv", export)
	p.shows("#results .gap", "1,000 rows", vouch)
	p.click(vouch)
	p.shows("#results .good", "allowed")

	// The same export counts once, and a crawler counts as soon as the file names it.
	log := strings.Repeat(`192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] "GET /pots/4?sort=a HTTP/1.1" 200 5 "-" "Mozilla/5.0 (X11) Teapot/1.0"`+"\n", 7)
	p.click("Map")
	p.addData([2]string{"pages.csv", export}, [2]string{"access.log", log})
	p.shows(".sources", "a log of 7 requests")
	p.choose("Weight", "Clicks")
	p.shows("#map-folder", "/tea/ 1,000 2,000")
	p.hasNo("Requests")
	eval[bool](p, `(await import(new URL("state/store.js", location))).commit({text: a[0]}); return true`, liveFile+"\nUser-agent: Teapot\nDisallow: /x\n")
	p.shows("#map-waste", "Nothing is proposed")
	p.click(vouch)
	p.shows("#map-waste", "Saves 7 requests")
	p.addData([2]string{"keys.json", `{"where":"a","who":"someone"}` + "\n"})
	p.shows("#map .gap", "keys.json", "1,000 rows")
	p.shows("#map-waste", "Nothing is proposed")

	p.openFile("User-agent: *\n{% if staging %}\nDisallow: /b\n{% endif %}\n")
	p.click("Must stay open")
	for _, tab := range []string{"findings", "expect", "grid", "changes"} {
		p.click("css #tab-" + tab)
		p.shows("#results-panel", "template")
		p.hasNo("css .outcome.good, .badge.good")
	}
}
