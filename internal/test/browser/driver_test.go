package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// page drives one browser tab with real clicks and keys. A control is named as a
// user knows it, by its label or text; a name that starts with "css " is a selector.
type page struct {
	*tab
	t            testing.TB
	transport    string
	downloads    string
	hasSecondTab bool
}

var patience = 60 * time.Second

func (p *page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.check(chromedp.Do(p.ctx, steps...))
}

const prelude = `
const store = async () => (await import(new URL("state/store.js", location))).store;
const find = (name) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const all = name.startsWith("css ") ? [...document.querySelectorAll(name.slice(4))]
    : [...scope.querySelectorAll("button, summary, input, select, textarea, label b, [role=option] b")].filter((e) =>
        e.getAttribute("aria-label") === name || !e.matches("select") && e.textContent.trim() === name);
  return all.filter((e) => e.checkVisibility()).at(-1);
};`

// eval runs the body of an async function. Its arguments are a[0], a[1] and so on.
func eval[T any](p *page, body string, args ...any) T {
	p.t.Helper()
	encoded, _ := json.Marshal(args)
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T]("(async (a) => {"+prelude+body+"})("+string(encoded)+")", chromedp.EvalAwaitPromise))
	p.check(err)
	return value
}

// until polls got until ok accepts its value. The longer it has waited, the less often it asks.
func (p *page) until(want string, got func() string, ok func(string) bool) {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(min(10*time.Millisecond+time.Since(start)/4, 200*time.Millisecond)) {
		if value := got(); ok(value) {
			return
		} else if time.Since(start) > patience {
			p.photograph("failed-" + strings.ReplaceAll(p.t.Name(), "/", "-"))
			p.t.Fatalf("waited for %s, but got:\n%.1500s", want, value)
		}
	}
}

// settle waits until every answer on show is current.
func (p *page) settle() {
	p.t.Helper()
	p.until("the page to settle", func() string {
		return eval[string](p, `const isSettled = () => document.querySelector("#verdict") && !document.querySelector("[aria-busy=true]");
			const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
			await drawn();
			if (isSettled()) return "";
			let observer;
			await new Promise((done) => {
				observer = new MutationObserver(() => isSettled() && done());
				observer.observe(document, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
				setTimeout(done, 2000); // lets until give up on a page that never settles
			});
			observer.disconnect();
			await drawn();
			return isSettled() ? "" : "a busy page: " + document.body.innerText`)
	}, func(text string) bool { return text == "" })
}

// slowDown makes every answer of the engine 150 ms late.
func (p *page) slowDown() {
	eval[bool](p, `const late = () => new Promise((done) => setTimeout(done, 150));
		const [ask, post] = [fetch, Worker.prototype.postMessage];
		window.fetch = (...args) => late().then(() => ask(...args));
		Worker.prototype.postMessage = function (message) { late().then(() => post.call(this, message)); };
		return true`)
}

// middle waits until a control is drawn with nothing over it, and returns its middle.
func (p *page) middle(name string) (x, y float64) {
	p.t.Helper()
	var at []float64
	p.until(name, func() string {
		at = eval[[]float64](p, `const e = find(a[0]);
			e?.scrollIntoView({block: "nearest"});
			const box = e?.getClientRects()[0];
			const at = box && [box.x + box.width / 2, box.y + box.height / 2];
			return at && e.contains(document.elementFromPoint(...at)) ? at : []`, name)
		return fmt.Sprint(at)
	}, func(string) bool { return len(at) == 2 })
	return at[0], at[1]
}

func (p *page) click(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.do(chromedp.MouseClickXY(p.middle(name)))
		p.settle()
	}
}

// clickAtOnce makes every click before the engine has answered the first.
func (p *page) clickAtOnce(names ...string) {
	p.t.Helper()
	eval[bool](p, `for (const name of a[0]) find(name).click(); return true`, names)
	p.settle()
}

// doubleClick lets the page change between the two clicks, so that the second meets whatever is there by then.
func (p *page) doubleClick(name string) {
	p.t.Helper()
	x, y := p.middle(name)
	for count := 1; count <= 2; count++ {
		p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count)))
		p.settle()
	}
}

func (p *page) tap(name string) {
	p.t.Helper()
	x, y := p.middle(name)
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		p.check(err)
	}
	p.settle()
}

// enter sends events of the Enter key; a second keyDown is a repeat. chromedp's own Enter
// types a line break even where the page has prevented that, which a keyboard does not.
func (p *page) enter(events ...input.DispatchKeyEventType) {
	p.t.Helper()
	for i, kind := range events {
		isRepeat := i > 0 && kind == "keyDown"
		if isRepeat {
			p.settle()
		}
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: kind, Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, AutoRepeat: &isRepeat,
		})
		p.check(err)
	}
}

// keys types into whatever has the focus, key by key. It waits for the engine only after each text.
func (p *page) keys(keys ...string) {
	p.t.Helper()
	for _, text := range keys {
		for _, key := range text {
			if string(key) == kb.Enter {
				p.enter("keyDown", "keyUp")
			} else {
				p.do(chromedp.KeyEvent(string(key)))
			}
		}
		p.settle()
	}
}

func (p *page) ctrl(key string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.settle()
}

// fill replaces the text of a box.
func (p *page) fill(name, text string) {
	p.t.Helper()
	p.click(name)
	eval[bool](p, `document.activeElement.select(); return true`)
	p.keys(text)
}

// choose picks an option of a select, whose popup a headless browser does not have.
func (p *page) choose(name, option string) {
	p.t.Helper()
	eval[bool](p, `const select = find(a[0]);
		select.value = [...select.options].find((o) => o.text === a[1]).value;
		return select.dispatchEvent(new Event("change", {bubbles: true}))`, name, option)
	p.settle()
}

func (p *page) paste(name, text string) {
	p.t.Helper()
	eval[bool](p, `const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", a[1]);
		return find(a[0]).dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))`, name, text)
	p.settle()
}

// upload gives a file to the hidden input with this id.
func (p *page) upload(id, content string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "upload.txt")
	p.check(os.WriteFile(path, []byte(content), 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#"+id), []string{path}))
}

// dismiss closes the notice, if there is one.
func (p *page) dismiss() {
	p.t.Helper()
	eval[bool](p, `find("Dismiss")?.click(); return true`)
}

// openFile opens a robots.txt.
func (p *page) openFile(content string) {
	p.t.Helper()
	p.dismiss()
	p.upload("open-robots", content)
	p.shows(".notice", "Opened")
	p.settle()
}

// download clicks its way to a file, and returns the bytes.
func (p *page) download(file string, clicks ...string) (content string) {
	p.t.Helper()
	p.click(clicks...)
	path := filepath.Join(p.downloads, file)
	p.until(file, func() string {
		data, _ := os.ReadFile(path)
		content = string(data)
		return content
	}, func(content string) bool { return content != "" })
	p.check(os.Remove(path))
	return content
}

// shows waits until the elements that match a selector hold all the texts.
func (p *page) shows(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.until(fmt.Sprintf("%q in %s", text, selector), func() string {
			return eval[string](p, `return [...document.querySelectorAll(a[0])].map((e) => e.value || e.innerText).join(" ").replace(/\s+/g, " ")`, selector)
		}, func(got string) bool { return strings.Contains(got, text) })
	}
}

func (p *page) text() string {
	p.t.Helper()
	return eval[string](p, `return (await store()).text.value`)
}

// hasText waits until the file is just this.
func (p *page) hasText(want string) {
	p.t.Helper()
	p.until(fmt.Sprintf("the file %q", want), p.text, func(got string) bool { return got == want })
	p.settle()
}

func (p *page) holds(parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if text := p.text(); !strings.Contains(text, part) {
			p.t.Errorf("the file lacks %q:\n%s", part, text)
		}
	}
}

func (p *page) lacks(parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if text := p.text(); strings.Contains(text, part) {
			p.t.Errorf("the file holds %q:\n%s", part, text)
		}
	}
}

// focuses waits until the focus is on the control with this label.
func (p *page) focuses(label string) {
	p.t.Helper()
	p.until("the focus on "+label, p.focus, func(got string) bool { return got == label })
}

func (p *page) focus() string {
	return eval[string](p, `const e = document.activeElement; return e.getAttribute("aria-label") ?? (e.id || e.textContent.trim().slice(0, 60))`)
}
