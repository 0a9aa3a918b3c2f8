package browser

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/robotsmith/robotsmith/internal/test/sites"
)

// teaRoom is a site that the page crawls in seconds, though it keeps to its polite rate. It has
// no robots.txt, sorted copies of its list, and teas that only the later pages of that list lead to.
func teaRoom(w http.ResponseWriter, r *http.Request) {
	origin, canonical, body := "http://"+r.Host, r.URL.Path, ""
	switch page, _ := strconv.Atoi(r.URL.Query().Get("page")); {
	case r.URL.Path == "/sitemap.xml":
		fmt.Fprintf(w, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>%s/</loc></url></urlset>`, origin)
		return
	case r.URL.Path == "/look/site.css":
		w.Header().Set("Content-Type", "text/css")
		return
	case r.URL.Path == "/":
		body = fmt.Sprintf(`<a href="/tea/%d">A tea</a>`, page)
		for i := range 7 {
			body += fmt.Sprintf(`<a href="/?sort=by-%c">Sort</a>`, 'a'+i)
		}
		if page < 6 {
			body += fmt.Sprintf(`<a href="/?page=%d">Next</a>`, max(page, 1)+1)
		}
		if page > 0 {
			canonical = r.URL.RequestURI()
		}
	case !strings.HasPrefix(r.URL.Path, "/tea/"):
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html")
	fmt.Fprintf(w, `<!doctype html><meta name="generator" content="WordPress 6.8"><link rel="stylesheet" href="/look/site.css">
		<link rel="canonical" href="%s%s"><main><p>%s</p>%s</main>`, origin, canonical, strings.Repeat("All about "+canonical+" and how to brew it. ", 20), body)
}

func TestStartingFromASiteLeadsToItsRules(t *testing.T) {
	t.Parallel()
	site := sites.Serve(t, http.HandlerFunc(teaRoom))
	p := open(t, "serve")
	p.do(chromedp.EmulateViewport(1280, 800))
	p.fill("Your site's address", site.URL+kb.Enter)
	p.shows("#map", "The crawl is under way")
	p.photograph("crawl-running")
	p.shows("#start", "The crawl fetched")
	p.shows("#map-waste", "Close parameter sort", "The crawl fetched")
	p.shows("#held-back", "Close parameter page", "only way")
	const blank = "User-agent: *\nDisallow:\n"
	p.hasText(blank)
	p.photograph("crawl-ended")

	p.click("Close parameter sort")
	p.holds("Disallow: /*?sort=")
	p.shows("#map-waste li:has(:checked)", "Close parameter sort")
	p.click("Close parameter sort")
	p.hasText(blank)
	p.click("Close parameter sort", "Add "+site.URL+"/sitemap.xml", "Choose WordPress")
	p.holds("Disallow: /*?sort=", "Sitemap: "+site.URL+"/sitemap.xml", "Disallow: /wp-admin/")
	p.shows("#preset-fit", "closes none of the", "admin page")
	p.inspectEverywhere("crawl-proposals")

	p.click("Close parameter page")
	p.shows("dialog", "only way")
	p.click("Yes, do it")
	p.fill("A folder to close", "/look/"+kb.Enter)
	p.addData([2]string{"clicks.csv", "Page,Clicks\n" + site.URL + "/,990\n" + site.URL + "/?page=2,10\n"})
	p.shows(".sources", "clicks.csv")
	if file := p.download("127.0.0.1.crawl", "Download the crawl"); !strings.HasPrefix(file, `{"version":1`) {
		t.Errorf("the crawl file is\n%.200s", file)
	}
	p.click("Changes")
	p.shows(".harm", "cuts off 5 pages", "takes /look/site.css away")
	p.shows("#results", "10 of 1,000 clicks (1%)")
	p.click("The 5 pages")
	p.shows(".harm", "/tea/6")
	p.inspectEverywhere("crawl-changes")
	report := p.download("map.html", "Download the report")
	for _, want := range []string{"/tea/", "Disallow: /*?sort=", "cuts off 5 pages", "10 of 1,000 clicks (1%)"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if site.Strays.Load() > 0 {
		t.Error("the crawl left the site")
	}
}

func TestStopKeepsWhatTheCrawlHas(t *testing.T) {
	t.Parallel()
	file := liveFile + strings.Repeat("# a long file\n", 30)
	site := sites.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			io.WriteString(w, file)
		} else {
			sites.Shop(0).ServeHTTP(w, r)
		}
	}))
	p := open(t, "serve")
	p.fill("Your site's address", site.URL+kb.Enter)
	p.hasText(file)
	p.shows("#map-total", "URLs are closed")
	p.click("Stop")
	p.shows("#start", "It was cut short")
	p.shows("#map", "Incomplete", "Nothing is proposed")
	p.click("These files are complete")
	p.shows("#map-waste", "It was cut short")
	p.hasText(file)
}

func TestASiteThatCannotBeCrawledLeavesTheDraft(t *testing.T) {
	t.Parallel()
	site := sites.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }))
	p := open(t, "serve")
	before := p.text()
	p.fill("Your site's address", site.URL+kb.Enter)
	p.shows("#start [role=alert]", "500")
	p.hasText(before)
}

func TestTheStaticSiteTakesADroppedCrawl(t *testing.T) {
	t.Parallel()
	shop := sites.Shop(0)
	path := filepath.Join(t.TempDir(), "shop.crawl")
	if out, err := exec.Command(theRig(t).binary, "crawl", sites.Serve(t, shop).URL, "-o", path, "--rate", "5000").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	file, err := os.ReadFile(path)
	p := open(t, "wasm")
	p.check(err)
	p.do(chromedp.EmulateViewport(1280, 800))
	drop := func(content string) {
		eval[bool](p, `const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([a[0]], "shop.crawl"));
			return find("css #start").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`, content)
	}
	p.shows("#start", "robotsmith crawl SITE -o")
	p.inView(0, "New sitemap", "Download")
	p.photograph("crawl-static")
	drop(string(file[:len(file)/2]))
	p.shows(".notice", "cut or damaged")
	drop(string(file))
	p.shows("#map-waste", ";sid", "Tick all")
	p.settle()
	p.photograph("crawl-shop")
	p.click("See the proposals")
	p.focuses("map-waste")
	before := p.text()
	p.click("css #map-waste > .row button")
	p.holds("Disallow: /*;sid=")
	if left := eval[int](p, `return document.querySelectorAll("#map-waste > ul input:not(:checked)").length`); left > 0 {
		t.Errorf("%d boxes are not ticked in\n%s", left, p.text())
	}
	p.click("Changes")
	p.shows("#results", "no page is cut off")
	p.ctrl("z")
	p.hasText(before)

	// The first engine reads neither of these, and passes them on.
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	io.WriteString(w, "/from-gzip\n")
	w.Close()
	p.click("Test a list")
	for content, want := range map[string]string{packed.String(): "/from-gzip", string(file): "/sortiment/"} {
		p.upload("open-list", content)
		p.shows("#results table", want)
	}
}

func TestACrawlWaitsForAUserAtWorkAndStaysWithItsDraft(t *testing.T) {
	t.Parallel()
	hasTyped, hasLeft := make(chan struct{}), make(chan struct{})
	site := sites.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if wait := map[string]chan struct{}{"/robots.txt": hasTyped, "/tea/3": hasLeft}[r.URL.Path]; wait != nil {
			select {
			case <-wait:
			case <-t.Context().Done():
			}
		}
		teaRoom(w, r)
	}))
	p := open(t, "serve")
	p.fill("Your site's address", site.URL+kb.Enter)
	p.fill("A folder to close", "/mine/"+kb.Enter)
	close(hasTyped)
	p.shows("#start", "while you were working")
	p.holds("/mine/")
	p.click("Open it as a new draft")
	p.lacks("/mine/")
	crawled := eval[string](p, `return (await import(new URL("state/draft.js", location))).draftId.value`)
	p.openFile(liveFile)
	close(hasLeft)
	p.shows("#start", "Crawl it")
	if n := eval[int](p, `return document.querySelectorAll("#map, .found").length`); n > 0 {
		t.Error("another draft shows the crawl")
	}
	eval[bool](p, `return (await import(new URL("state/draft.js", location))).switchDraft(a[0])`, crawled)
	p.shows("#map-waste", "Close parameter sort")
}
