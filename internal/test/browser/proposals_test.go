package browser

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/robotsmith/robotsmith/internal/test/sites"
)

func TestACrawlKeepsToItsDraftAndABoxToItsLines(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "tea.crawl")
	if out, err := exec.Command(theRig(t).binary, "crawl", sites.Serve(t, http.HandlerFunc(teaRoom)).URL, "-o", path, "--rate", "5000").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	file, err := os.ReadFile(path)
	p := open(t, "serve")
	p.check(err)
	p.do(chromedp.EmulateViewport(1700, 1000))
	p.click("Map")
	p.addData([2]string{"tea.crawl", string(file)})
	const blank, box = "User-agent: *\nDisallow:\n", "Close parameter sort"
	p.hasText(blank)
	p.shows("#map-waste", box)
	p.click(box)
	p.shows("#map-waste li:has(:checked)", box)

	crawled := eval[string](p, `return (await import(new URL("state/draft.js", location))).draftId.value`)
	p.openFile(liveFile)
	p.hasText(liveFile)
	if n := eval[int](p, `return document.querySelectorAll("#map, .found").length`); n > 0 {
		t.Error("another draft shows the crawl")
	}
	eval[bool](p, `return (await import(new URL("state/draft.js", location))).switchDraft(a[0])`, crawled)
	p.shows("#map-waste li:has(:checked)", box)

	const typed = "\nUser-agent: Bingbot\nDisallow: /*?sort= # mine\nDisallow: /*&sort=\n"
	p.click("css .cm-line:last-child")
	p.paste("css .cm-content", typed)
	p.holds("# mine")
	p.settle()
	p.click(box)
	p.hasText(blank + typed)
	p.ctrl("z")
	p.shows("#map-waste li:has(:checked)", box)
	p.click(box)
	p.hasText(blank + typed)
}
