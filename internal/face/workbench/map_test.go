package workbench

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const shopExport = "Page,Clicks\nhttps://e.example/tea/green,\"1,200\"\nhttps://e.example/tea/black,300\nhttps://e.example/cart/x,1\n"

func logOf(agent string, paths ...string) (log string) {
	for _, path := range paths {
		log += fmt.Sprintf("192.0.2.1 - - [25/Dec/2026:10:00:00 +0000] \"GET %s HTTP/1.1\" 200 5 \"-\" %q\n", path, agent)
	}
	return log
}

// askData makes a call as the page does, and returns its result or its error.
func askData[Result any](t *testing.T, name string, params any) (Result, string) {
	t.Helper()
	body, _ := json.Marshal(params)
	var reply struct {
		Result Result
		Error  string
	}
	if err := json.Unmarshal(All().Call(t.Context(), name, body), &reply); err != nil {
		t.Fatal(err)
	}
	return reply.Result, reply.Error
}

func zipped(name, text string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	file, _ := w.Create(name)
	file.Write([]byte(text))
	w.Close()
	return archive.Bytes()
}

// openFiles hands the engine some data, and returns the parameters of a call about it.
func openFiles(t *testing.T, text string, p openDataParams) dataParams {
	t.Helper()
	p.Key = t.Name()
	if _, problem := askData[bool](t, "openData", p); problem != "" {
		t.Fatal(problem)
	}
	return dataParams{subject: subject{Text: text, Agent: "Googlebot"}, Key: p.Key}
}

func openShop(t *testing.T, text string, more ...upload) dataParams {
	log := logOf("Googlebot/2.1", "/tea/green?sort=a", "/tea/green?sort=a", "/tea/black?sort=b", "/tea/green") + logOf("Mozilla/5.0 (X11) Firefox/140.0", "/seen")
	return openFiles(t, text, openDataParams{URLs: "/own\n", Files: append([]upload{
		{"export.zip", zipped("Pages.csv", shopExport)},
		{"log", []byte(log)},
		{"sitemap", []byte("<urlset><url><loc>https://e.example/about</loc></url></urlset>")},
	}, more...)})
}

var letter = upload{"letter", []byte("Dear reader\n")}

func TestMapTellsFilesApartAndSumsThem(t *testing.T) {
	const file = "User-agent: *\nDisallow: /cart/\nDisallow: /old/\n"
	m, _ := askData[mapResult](t, "map", openShop(t, file, letter))
	for i, want := range []string{"a list of 3 URLs", "a log of 5 requests", "a sitemap of 1 URL", "", "a list of 1 URL"} {
		if got, _, _ := strings.Cut(m.Read[i], " ("); got != want {
			t.Errorf("got %q, want %q", m.Read[i], want)
		}
	}
	if gaps := m.Ledger.Gaps; len(gaps) != 1 || gaps[0].Input != "letter" || len(m.Idle) > 0 {
		t.Errorf("the gaps are %v, and the idle rules %v", gaps, m.Idle)
	}
	m, _ = askData[mapResult](t, "map", mapParams{openShop(t, file), "/gone/", "weight"})
	got := fmt.Sprint(m.Weights, m.Root.All, m.Root.Closed, m.Root.Lines, m.Root.Children[0].Name, m.Root.Children[0].Size, m.Params[0].All, m.Idle)
	if want := "[Clicks] {7 1501 4} {1 1 0} [2]/tea/1500 {2 0 3} [{3 Disallow: /old/}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWasteSparesListedURLs(t *testing.T) {
	r, _ := askData[wasteResult](t, "waste", offerParams{dataParams: openShop(t, "")})
	if len(r.Proposals) != 1 || r.Proposals[0].Name != "sort" || r.Proposals[0].Effect != "saves 3 requests for 2 URLs" || !strings.Contains(fmt.Sprint(r.Notes), "noindex") {
		t.Errorf("got %+v", r)
	}
}

func TestAnObviousColumnWeighsUnlessAnotherIsChosen(t *testing.T) {
	for _, c := range []struct {
		headings string
		chosen   string
		want     string
	}{
		{"Views,Clicks", "", "Clicks 7"}, {"Position,Sessions", "", "Sessions 7"}, {"Position,Depth", "", " 0"},
		{"Views,Clicks", "none", " 0"}, {"Views,Clicks", "Views", "Views 3"},
	} {
		list := upload{"pages.csv", []byte("Page," + c.headings + "\nhttps://e.example/a,3,7\n")}
		m, problem := askData[mapResult](t, "map", openFiles(t, "", openDataParams{Files: []upload{list}, Weight: c.chosen, NoWeight: c.chosen == "none"}))
		if got := fmt.Sprint(m.Column, " ", m.Root.All.Weight); got != c.want {
			t.Errorf("%s: got %q %s", c.headings, got, problem)
		}
	}
}

func TestTheMapOfASitesDraftLeavesOutOtherHosts(t *testing.T) {
	p := openFiles(t, "", openDataParams{Files: []upload{{"list", []byte("https://e.example/a\nhttps://other.example/b\n")}}})
	askData[mapResult](t, "map", p) // what was read for no site must not serve for one
	p.Site = "https://e.example/robots.txt"
	m, problem := askData[mapResult](t, "map", p)
	if m.Root.All.URLs != 1 || !strings.Contains(fmt.Sprint(m.Ledger), "other.example") {
		t.Errorf("got %+v, %+v %s", m.Root.All, m.Ledger, problem)
	}
}

func TestTheDataUsedLongestAgoIsLetGo(t *testing.T) {
	inUse := openShop(t, "")
	for i := range mostHeld {
		askData[bool](t, "openData", openDataParams{Key: fmt.Sprint(i)})
		if _, problem := askData[mapResult](t, "map", inUse); problem != "" {
			t.Fatal(problem)
		}
	}
	if _, problem := askData[mapResult](t, "map", dataParams{Key: "0"}); problem != errNotHeld.Error() {
		t.Errorf("got %q", problem)
	}
}

func TestAListMayComeInAnArchive(t *testing.T) {
	list, _ := askData[openedList](t, "openList", upload{"export.zip", zipped("Pages.csv", shopExport)})
	if list.URLs != shopExport || !strings.Contains(list.Sheet, "Pages.csv") {
		t.Errorf("got %+v", list)
	}
}

func TestReportsNameWhatTheyAreAbout(t *testing.T) {
	report, _ := askData[string](t, "mapReport", openShop(t, "", letter))
	if !strings.Contains(report, "/tea/") || !strings.Contains(report, "Incomplete.</b> letter: ") {
		t.Errorf("the map's report is\n%s", report)
	}
	report, _ = askData[string](t, "changesReport", changesParams{subject: subject{Text: "User-agent: *\nDisallow: /fresh/\n"}})
	if !strings.Contains(report, "/fresh/") {
		t.Errorf("the changes' report is\n%s", report)
	}
}
