package handout

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/job/watch"
	"github.com/robotsmith/robotsmith/internal/live/history"
)

func sitesPage(t *testing.T, run watch.Result) string {
	t.Helper()
	var out strings.Builder
	if err := Sites(&out, run, time.Date(2026, 3, 1, 0, 30, 0, 0, time.FixedZone("", 3600))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSitesTextStaysText(t *testing.T) {
	out := sitesPage(t, watch.Result{
		Ledger: account.Ledger{Gaps: []account.Gap{{Cause: hostile}}},
		Records: []*watch.Record{{
			Site: hostile, Event: hostile, State: hostile, Summary: hostile, News: true,
			Details:  []string{hostile, "  " + hostile},
			Access:   []prove.Access{prove.Closed, hostile},
			Timeline: []history.Version{{Event: hostile, Summary: hostile}},
		}, {Event: hostile}},
	})
	doc, err := html.Parse(strings.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	elements := slices.Concat(elements, strings.Fields("fieldset legend label input details summary ol"))
	attributes := slices.Concat(attributes, strings.Fields("type checked"))
	shown := 0
	for n := range doc.Descendants() {
		if n.Type == html.TextNode {
			shown += strings.Count(n.Data, hostile)
		}
		if n.Type != html.ElementNode {
			continue
		}
		if !slices.Contains(elements, n.Data) {
			t.Errorf("has the element %s", n.Data)
		}
		for _, a := range n.Attr {
			if !slices.Contains(attributes, a.Key) {
				t.Errorf("%s has the attribute %s", n.Data, a.Key)
			}
		}
		if n.Data == "style" {
			hash := sha256.Sum256([]byte(n.FirstChild.Data))
			if !strings.Contains(out, "sha256-"+base64.StdEncoding.EncodeToString(hash[:])) {
				t.Error("the policy does not allow the style")
			}
		}
	}
	// The gap, and nine fields of the sites.
	if want := 1 + 9; shown != want {
		t.Errorf("shows the text %d times, want %d", shown, want)
	}
}

func TestSitesCountsAndFilters(t *testing.T) {
	names := crawler.Tokens(crawler.Main())
	out := sitesPage(t, watch.Result{
		Records: []*watch.Record{
			{State: "broken", Event: "broke", News: true},
			{State: "ok", Event: "changed", News: true, Access: []prove.Access{prove.Open, prove.Closed}, Timeline: []history.Version{{Number: 3}}},
			{State: "ok", Event: "unchanged", Access: []prove.Access{prove.Open, prove.Open}},
		},
	})
	for _, want := range []string{
		"3 sites: 2 with news, 1 changed, 1 broken.",
		"Made at 2026-02-28 23:30.",
		`id="c1">` + names[1] + ` <b>1</b>`,
		`<tr class="news changed c1">`,
		"Closed to " + names[1] + ". Open to " + names[0] + ".",
		"2 more versions",
		"tr:not(.c1){display:none}",
		"(#broken:checked):has(#c1:checked)~#nothing",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("lacks %s", want)
		}
	}
	for _, unwanted := range []string{"%!", `id="c0"`, `id="fails"`, "(#news:checked):has(#c1:checked)"} {
		if strings.Contains(out, unwanted) {
			t.Errorf("holds %s", unwanted)
		}
	}
}

func TestSitesInDoubtAreNotGreen(t *testing.T) {
	allowed := []prove.Access{prove.Open}
	for name, c := range map[string]struct {
		site  watch.Record
		green bool
	}{
		"open":        {watch.Record{State: "ok", Access: allowed}, true},
		"no access":   {watch.Record{State: "ok"}, false},
		"undecided":   {watch.Record{State: "ok", Access: []prove.Access{prove.NotKnown}}, false},
		"broken":      {watch.Record{State: "broken", Access: allowed}, false},
		"alternating": {watch.Record{State: "alternating", Access: allowed}, false},
	} {
		out := sitesPage(t, watch.Result{Records: []*watch.Record{&c.site}})
		_, row, _ := strings.Cut(out, "<tbody>")
		if green := strings.Contains(row, open.class); green != c.green {
			t.Errorf("%s: green is %t in %s", name, green, row)
		}
	}
}
