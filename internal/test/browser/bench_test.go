package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// typeInto measures keystrokes in the form, or else in the editor: from the input event until the
// file and the verdict are laid out, and until the findings are. It also returns the longest that
// the page's thread was busy at once.
const typeInto = `
const {isCurrent, pending} = await import(new URL("state/analysis.js", location));
const {isReviewed, isSummedUp} = await import(new URL("state/review.js", location));
const {effect, EditorView} = await import(new URL("third_party/bundle.js", location));
const {text} = await store();
const view = EditorView.findFromDOM(document.querySelector(".cm-editor"));
const result = {verdict: [], findings: [], busiest: 0};
new PerformanceObserver((list) => { for (const task of list.getEntries()) result.busiest = Math.max(result.busiest, task.duration); }).observe({type: "longtask"});
const laidOut = async (isDone) => {
  let stop;
  await new Promise((done) => { stop = effect(() => { if (isDone()) done(); }); });
  stop();
  await new Promise((done) => { const {port1, port2} = new MessageChannel(); port1.onmessage = done; port2.postMessage(0); });
  document.body.offsetHeight;
  return performance.now();
};
const field = document.querySelector(".rule .field > :first-child");
const at = view.state.doc.toString().search(/(?<=^Disallow: *\/)/im);
(a[0] ? field : view).focus();
for (let i = 0; i < a[1]; i++) {
  const [before, start] = [text.value, performance.now()];
  if (a[0]) {
    field.value = "/typed" + i;
    field.dispatchEvent(new Event("input"));
  } else {
    view.dispatch({changes: {from: at, insert: "x"}});
  }
  result.verdict.push(await laidOut(() => isCurrent.value && pending.value === 0 && text.value !== before) - start);
  result.findings.push(await laidOut(() => isReviewed.value) - start);
  await laidOut(() => isSummedUp.value);
  if (a[2]) view.scrollDOM.scrollTop = view.scrollDOM.scrollHeight * i / a[1];
  await new Promise((done) => setTimeout(done, 60));
}
return result`

func (p *page) reportTyping(b *testing.B, inForm bool, keystrokes int, scroll bool) {
	// Nobody types with a debugger copying each request.
	_, err := chromedp.Call(p.ctx, network.Disable, struct{}{})
	p.check(err)
	times := eval[struct {
		Verdict, Findings []float64
		Busiest           float64
	}](p, typeInto, inForm, keystrokes, scroll)
	b.ReportMetric(0, "ns/op")
	for name, ms := range map[string][]float64{"verdict": times.Verdict, "findings": times.Findings} {
		slices.Sort(ms)
		b.ReportMetric(ms[keystrokes/2], name+"-median-ms")
		b.ReportMetric(ms[keystrokes*9/10], name+"-p90-ms")
	}
	b.ReportMetric(times.Busiest, "longest-freeze-ms")
}

// realFile returns the first real file with about this many rules.
func realFile(b *testing.B, fewest, most int) string {
	for _, file := range testenv.Must(b, testenv.Corpus) {
		if rules := strings.Count(strings.ToLower(file.Text), "allow:"); rules >= fewest && rules <= most && strings.Contains(file.Text, "Disallow: /") {
			b.Logf("%s, %d rules", file.Name, rules)
			return file.Text
		}
	}
	b.Fatal("no such file")
	return ""
}

// clickAndUndo gives the median time from a gated action until the changed file is laid out.
const clickAndUndo = `
const {act, applyFix, caughtUp} = await import(new URL("state/analysis.js", location));
const {review, isSummedUp} = await import(new URL("state/review.js", location));
const {store: {text}, undo} = await import(new URL("state/store.js", location));
const times = [];
for (let i = 0; i < 11; i++) {
  await caughtUp();
  while (!isSummedUp.value) await new Promise((done) => setTimeout(done, 20));
  await new Promise((done) => setTimeout(done, 200)); // as nobody clicks while the undo is still drawn
  const [before, start] = [text.value, performance.now()];
  const action = JSON.parse(a[0]);
  await (action.do === "fix" ? applyFix(review.value.findings.find(({check}) => check === action.kind), review.value.asked) : act(action));
  document.body.offsetHeight;
  times.push(performance.now() - start);
  if (text.value === before) throw new Error("nothing changed");
  undo();
}
return times.sort((x, y) => x - y)[5]`

// BenchmarkClick does its own repeats: run it with -benchtime 1x.
func BenchmarkClick(b *testing.B) {
	for _, transport := range transports {
		for _, c := range [][2]string{
			{"url", `{"do": "set-url", "value": "/one-page", "kind": "search"}`},
			{"folder", `{"do": "close-folders", "value": "one-folder", "confirmed": true}`},
			{"preset", `{"do": "preset", "value": "block-ai", "on": true}`},
			{"tidy", `{"do": "tidy"}`},
			{"fix", `{"do": "fix", "kind": "misspelled-directive"}`},
		} {
			b.Run(c[0]+"/"+transport, func(b *testing.B) {
				p := open(b, transport)
				p.openFile(strings.Replace(realFile(b, 600, 650), "Disallow: /", "disalow: /", 1))
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(eval[float64](p, clickAndUndo, c[1]), "median-ms")
			})
		}
	}
}

// BenchmarkKeystroke does its own repeats: run it with -benchtime 1x.
func BenchmarkKeystroke(b *testing.B) {
	for _, c := range []struct {
		name                     string
		fewest, most, keystrokes int
	}{{"typical", 12, 12, 60}, {"600-rules", 600, 650, 40}, {"largest", 31000, 32000, 6}} {
		for _, transport := range transports {
			for _, where := range []string{"editor", "form"} {
				b.Run(fmt.Sprintf("%s/%s/%s", c.name, transport, where), func(b *testing.B) {
					p := open(b, transport)
					p.openFile(realFile(b, c.fewest, c.most))
					if where == "form" && c.name != "typical" {
						p.click("Form and presets")
					}
					p.reportTyping(b, where == "form", c.keystrokes, c.name == "largest")
				})
			}
		}
	}
}

func BenchmarkList(b *testing.B) {
	for _, transport := range transports {
		b.Run(transport, func(b *testing.B) {
			p := open(b, transport)
			p.click("Test a list")
			start := eval[float64](p, `return performance.now()`)
			p.paste("URLs to test", manyURLs(50_000))
			p.shows(".segments", "All 50,000")
			b.ReportMetric(eval[float64](p, `return performance.now()`)-start, "paste-to-verdicts-ms")
			p.reportTyping(b, true, 30, false)
		})
	}
}

func BenchmarkSiteSize(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(siteSize(b))/1e6, "gzipped-MB")
}
