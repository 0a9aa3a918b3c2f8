package browser

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// tab is a browser tab that pages are loaded into, one after another.
type tab struct {
	ctx   context.Context
	close func()

	mu       sync.Mutex
	problems []string // from the console
}

// keepNotices drops the page's long timers, so that a notice waits for a test however busy the machine is.
const keepNotices = `{
	const start = setTimeout;
	window.setTimeout = (task, delay, ...rest) => delay >= 5000 ? 0 : start(task, delay, ...rest);
}`

// takeCharge sets a tab up. It keeps the focus beside other tests' windows, and leaves a page that asks first.
func takeCharge(t testing.TB, ctx context.Context, closeTab func()) *tab {
	tab := &tab{ctx: ctx, close: closeTab}
	p := tab.drive(t, "")
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.check(err)
	_, err = chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: keepNotices})
	p.check(err)
	dialogs, messages := chromedp.Events(ctx, cdppage.JavascriptDialogOpening), chromedp.Console(ctx)
	go func() {
		for dialog, err := range dialogs {
			if err == nil && dialog.Type == "beforeunload" {
				chromedp.Call(ctx, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	}()
	go func() {
		for message, err := range messages {
			if err == nil {
				tab.mu.Lock()
				tab.problems = append(tab.problems, fmt.Sprintf("%+v", message))
				tab.mu.Unlock()
			}
		}
	}()
	return tab
}

func (tab *tab) takeProblems() (problems []string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	problems, tab.problems = tab.problems, nil
	return problems
}

// drive gives a test the tab, as a light window of a laptop's size.
func (tab *tab) drive(t testing.TB, transport string) *page {
	p := &page{tab: tab, t: t, transport: transport}
	p.showAs(look{"light", 1440})
	return p
}

// newTab opens a tab in a profile of its own.
func newTab(t testing.TB) *tab {
	ctx, closeTab := chromedp.NewContext(theRig(t).browser, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	return takeCharge(t, ctx, closeTab)
}

// lend is drive for a test that may download, and that fails if the console says anything.
func (tab *tab) lend(t testing.TB, transport string) *page {
	p := tab.drive(t, transport)
	p.downloads = t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID, DownloadPath: p.downloads,
	})
	p.check(err)
	t.Cleanup(func() {
		if problems := tab.takeProblems(); len(problems) > 0 {
			t.Errorf("the console says: %s", problems)
		}
	})
	return p
}

// newPage gives a blank tab that no other test has used or will use.
func newPage(t testing.TB, transport string) *page {
	tab := newTab(t)
	t.Cleanup(tab.close)
	return tab.lend(t, transport)
}

// idleTabs holds the tabs that tests are done with, by transport. A new one costs more than most tests do.
var idleTabs = map[string]chan *tab{"serve": make(chan *tab, 8), "wasm": make(chan *tab, 8)}

// open loads the page with nothing stored, and waits for its engine. Later tests get the same tab,
// so a test that changes more of the tab than its look, such as by adding a script, must use newPage.
func open(t testing.TB, transport string) *page {
	var tab *tab
	select {
	case tab = <-idleTabs[transport]:
	default:
		tab = newTab(t)
	}
	p := tab.lend(t, transport)
	t.Cleanup(func() {
		// Another tab may store its draft as it closes, and a benchmark needs a cold start.
		if _, isTest := t.(*testing.T); !isTest || t.Failed() || p.hasSecondTab {
			tab.close()
			return
		}
		p.t = t
		p.forgetDrafts()
		select {
		case idleTabs[transport] <- tab:
		default:
			tab.close()
		}
	})
	p.load(p.homeAddress())
	return p
}

// forgetDrafts empties the page's storage, and keeps the page from saving again as it goes.
// Large values stay in IndexedDB, where nothing names them any more.
func (p *page) forgetDrafts() {
	eval[bool](p, `Storage.prototype.setItem = () => {};
		localStorage.clear();
		sessionStorage.clear();
		return true`)
}

// secondTab opens an address in another tab of the same browser profile.
func (p *page) secondTab(address string) *page {
	ctx, closeTab := chromedp.NewContext(p.ctx, chromedp.WithNewWindow(true))
	p.t.Cleanup(closeTab)
	p.hasSecondTab = true
	second := takeCharge(p.t, ctx, closeTab).drive(p.t, p.transport)
	second.load(address)
	return second
}

func (p *page) homeAddress() string { return theRig(p.t).addresses[p.transport] }

func (p *page) load(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate(address))
	p.settle()
}

func (p *page) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.settle()
}

// look is a colour scheme and a width of the window.
type look struct {
	theme string
	width int64
}

func (p *page) showAs(l look) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(l.width, 900))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: l.theme}},
	})
	p.check(err)
}
