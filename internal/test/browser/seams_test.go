package browser

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/robotsmith/robotsmith/internal/face/server"
)

// openStoppable opens the page on a server that drops every connection while stopped is set.
func openStoppable(t *testing.T) (p *page, stopped *atomic.Bool) {
	stopped = new(atomic.Bool)
	handler := server.New(server.Config{})
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stopped.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	p = newPage(t, "serve")
	p.load(host.URL)
	return p, stopped
}

// press clicks without waiting for the page to settle, which it cannot while the engine is away.
func (p *page) press(name string) { eval[bool](p, `find(a[0]).click(); return true`, name) }

func TestNoPanelStaysGreenWithoutTheEngine(t *testing.T) {
	t.Parallel()
	p, stopped := openStoppable(t)
	p.openFile(draftFile("/a/"))
	p.setStore(map[string]string{"urls": "/b/\n", "url": "/b/"})
	p.click("Must stay open")
	for _, tab := range []string{"Test a list", "Who can crawl", "Changes"} {
		p.click(tab)
		stopped.Store(true)
		eval[bool](p, `const {commit} = await import(new URL("state/store.js", location));
			commit({text: (await store()).text.value + "Disallow: /c/\n"}); return true`)
		p.shows("#results-panel", "Not checked")
		if green := eval[string](p, `return document.querySelector(".good")?.outerHTML ?? ""`); green != "" {
			t.Errorf("%s still shows %s", tab, green)
		}
		p.press("Download")
		p.shows(".notice", "Download needs the engine")
		p.press("Dismiss")
		stopped.Store(false)
		p.settle()
	}
	p.takeProblems() // the browser logs each failed request
}

func TestProofsComeBackWithTheServer(t *testing.T) {
	t.Parallel()
	p, stopped := openStoppable(t)
	p.openFile(draftFile("/a/"))
	p.fill("css #url", "/b/")
	p.click("Must stay open", "Must stay closed", "css #tab-expect")
	p.shows("#tab-expect", "1 broken")
	stopped.Store(true)
	p.press("css .expectations li:first-child .icon-button")
	p.shows("#tab-expect", "not proved")
	stopped.Store(false)
	p.shows(".expectations li", "Holds")
	p.takeProblems()
}

func TestALateListStaysOutOfAnotherDraft(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile(draftFile("/a/"))
	p.slowDown()
	eval[bool](p, `const part = (name) => import(new URL("state/" + name, location));
		const [{openList}, {pasteRobots}] = [await part("list.js"), await part("files.js")];
		const opening = openList(new File(["/late\n"], "urls.txt"));
		pasteRobots(a[0]);
		await opening; return true`, draftFile("/b/"))
	p.shows(".notice", "urls.txt was not opened")
	p.hasValue("urls", "")
}

func TestReplacingTheTextKeepsTheRestOfAPolicy(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile(draftFile("/a/"))
	p.upload("open-policy", read(t, "../../editing/policy/testdata/v1/policy.yaml"))
	p.shows(".notice", "Wrote the file")
	p.click("Replace the text")
	p.shows(".notice", "stays in “upload.txt 2”")
	p.reload()
	p.hasValue("expect", "")
	p.click("css #drafts", "upload.txt 2")
	p.shows("#drafts", "upload.txt 2")
	if policy := p.exportPolicy(); !strings.Contains(policy, "expect:") || !strings.Contains(policy, "environments:") {
		t.Errorf("the policy came back as\n%s", policy)
	}
}

func TestACSVDroppedOnTheEditorGoesToTheList(t *testing.T) {
	t.Parallel()
	p := open(t, "serve")
	p.openFile(draftFile("/a/"))
	eval[bool](p, `const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["URL,Clicks\nhttps://example.com/a/1,3\nhttps://example.com/b,4\n"], "Pages.csv"));
		document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
		return true`)
	p.shows("#results-panel", "Allowed 1", "Disallowed 1")
	p.hasText(draftFile("/a/"))
}
