package workbench

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/account"
)

func TestACrawlerThatOnlyTheFileNamesIsCounted(t *testing.T) {
	p := openFiles(t, "", openDataParams{URLs: "/\n", Files: []upload{{"log", []byte(logOf("Mozilla/5.0 (X11) Teapot/1.0", "/a", "/b"))}}})
	for i, name := range []string{"*", "Teapot", "Kettle", "teapot"} {
		p.Text = "User-agent: " + name + "\nDisallow: /a\n"
		if m, problem := askData[mapResult](t, "map", p); problem != "" || m.Root.All.Requests != i%2*2 {
			t.Errorf("with a group for %s, the map has %+v %s", name, m.Root.All, problem)
		}
	}
}

func TestAnExportInTheListAndOnTheMapCountsOnce(t *testing.T) {
	p := openFiles(t, "", openDataParams{Weight: "Clicks", URLs: shopExport, Files: []upload{{"pages.csv", []byte(shopExport)}}})
	if m, _ := askData[mapResult](t, "map", p); m.Root.All.URLs != 3 || m.Root.All.Weight != 1501 {
		t.Errorf("the map has %+v", m.Root.All)
	}
}

func TestADamagedFileIsIncomplete(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for i := range 20_000 {
		fmt.Fprintf(w, "https://e.example/%d\n", i)
	}
	w.Close()
	for name, text := range map[string]string{
		"quote.csv":  "Page,Clicks\nhttps://e.example/a,1\n\"https://e.example/b,2\nhttps://e.example/c,3\n",
		"cut.txt.gz": packed.String()[:packed.Len()-100],
		"cut.xml":    "<urlset><url><loc>https://e.example/half</loc></url></url>",
		"empty.log":  "",
		"keys.json":  strings.Repeat(`{"where":"a","who":"someone"}`+"\n", 3),
	} {
		file := upload{name, []byte(text)}
		if opened, _ := openList(file); opened.Problem == "" {
			list, err := testList(t.Context(), listParams{URLs: opened.URLs, Column: opened.Column, Take: 1})
			if err != nil || list.Ledger.Outcome != account.Incomplete {
				t.Errorf("%s: the list has %+v, %v", name, list.Ledger, err)
			}
		}
		p := openShop(t, "", file)
		if m, problem := askData[mapResult](t, "map", p); m.Ledger.Outcome != account.Incomplete || m.Ledger.Gaps[0].Input != name {
			t.Errorf("%s: the map has %+v %s", name, m.Ledger, problem)
		}
		if r, problem := askData[wasteResult](t, "waste", p); len(r.Proposals) > 0 || !strings.Contains(r.Notes[0], name) {
			t.Errorf("%s: the waste is %+v %s", name, r, problem)
		}
	}
}

func TestSourceCodeIsRefused(t *testing.T) {
	file := upload{"robots.ts", []byte("export default function robots() {\n  return {\n    rules: { userAgent: '*', disallow: '/a/' },\n    sitemap: 'https://e.example/sitemap.xml',\n  }\n}\n")}
	if text, err := openFile(file); err == nil || !strings.Contains(err.Error(), "source code") {
		t.Errorf("it opens as %q, %v", text, err)
	}
	if list, _ := openList(file); list.IsList {
		t.Errorf("it opens as the list %+v", list)
	}
}

func TestNoAnswerAboutATemplateIsClean(t *testing.T) {
	const text = "User-agent: *\n{% if staging %}\nDisallow: /a\n{% endif %}\n"
	params := map[string]string{"text": text, "before": text, "url": "/", "urls": "/", "expect": `[{"agent":"Googlebot","allow":true,"pattern":"/b"}]`}
	for name, params := range map[string]any{"verdict": params, "testList": params, "grid": params, "changes": params, "review": text} {
		if got, problem := askData[struct{ Ledger ledger }](t, name, params); len(got.Ledger.Gaps) == 0 {
			t.Errorf("%s has %+v %s", name, got.Ledger, problem)
		}
	}
	if got, problem := askData[verifyResult](t, "verify", params); !strings.Contains(problem, "template") {
		t.Errorf("verify gives %+v %s", got, problem)
	}
}

func TestTheTesterLeavesOtherSitesAlone(t *testing.T) {
	const site = "https://E.example/robots.txt"
	for _, c := range []struct{ site, url, refusal string }{
		{site, "https://other.example/a", "loaded from e.example, and other.example has"},
		{site, "other.example/a", "loaded from e.example"},
		{site, "https://e.example:443/a", ""},
		{site, "/a", ""},
		{"", "https://other.example/a", ""},
	} {
		v, _ := testURL(t.Context(), analyseParams{subject: subject{Text: "User-agent: *\nDisallow: /a\n", Site: c.site}, URL: c.url})
		if !strings.Contains(v.Error, c.refusal) || (v.Line == 2) != (c.refusal == "") {
			t.Errorf("%+v gives %+v", c, v)
		}
	}
}

func TestTheUserMayVouchForAnExport(t *testing.T) {
	export := "Top pages,Clicks,Impressions\n"
	for i := range 1000 {
		export += fmt.Sprintf("https://e.example/%d,1,1\n", i)
	}
	for _, whole := range []bool{false, true} {
		list, _ := testList(t.Context(), listParams{URLs: export, Whole: whole, Take: 1})
		m, _ := askData[mapResult](t, "map", openFiles(t, "", openDataParams{URLs: export, Whole: whole, Files: []upload{{"pages.csv", []byte(export)}}}))
		for _, l := range []ledger{list.Ledger, m.Ledger} {
			if l.CanVouch == whole || (l.Outcome == account.Clean) != whole || strings.Contains(fmt.Sprint(l.Gaps), "--") {
				t.Errorf("with whole %t, got %+v", whole, l)
			}
		}
	}
}

func TestAdviceSuitsThePage(t *testing.T) {
	var l account.Ledger
	l.Doubt("", "A.", "Simplify it, or leave that out with --ignore.")
	l.Miss("", "B.", "If they hold requests, say where with --field url=KEY.")
	l.Miss("", "C.", "Mend or remove them.")
	l.Warn("old --host.csv: 1 line could not be read.")
	shown := pageLedger(&l)
	want := "[A. Simplify it. B. The page cannot settle this, but the robotsmith command can, with --field. C. Mend or remove them.] [old --host.csv: 1 line could not be read.] false"
	if got := fmt.Sprint(shown.Gaps, shown.Warnings, shown.CanVouch); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	list, _ := testList(t.Context(), listParams{URLs: "https://a.example/\nhttps://b.example/\n", Take: 1})
	if got := fmt.Sprint(list.Ledger.Warnings); !strings.HasSuffix(got, "only its own host.]") {
		t.Errorf("the warnings are %s", got)
	}
}
