package job

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

const origin = "https://example.com"

// crawlOf is a crawl in which every page is content. Each entry is a page's path, and then its links.
func crawlOf(t *testing.T, pages ...string) *Crawl {
	site := crawled.Site{Header: crawled.Header{Site: origin, Ended: crawled.Finished}}
	for _, page := range pages {
		urls := strings.Fields(strings.ReplaceAll(" "+page, " /", " "+origin+"/"))
		site.Pages = append(site.Pages, crawled.Page{URL: urls[0], Status: 200, Content: true, Links: urls[1:]})
	}
	var text strings.Builder
	if err := site.Write(&text); err != nil {
		t.Fatal(err)
	}
	return &Crawl{File: input.Text("site.jsonl", text.String())}
}

func closing(patterns ...string) Robots {
	return Robots{File: syntax.Parse("User-agent: *\nDisallow: " + strings.Join(patterns, "\nDisallow: "))}
}

// Every stranded page is blamed once, on rules that do strand it and of which none can be spared.
func TestTheBlamedRulesAreEnoughAndNeeded(t *testing.T) {
	together := 0
	for seed := range uint64(200) {
		chance := rand.New(rand.NewPCG(seed, 0))
		anyPage := func() string { return fmt.Sprintf("/%c", 'a'+chance.IntN(10)) }
		pages := []string{"/ /a /b /c"}
		for letter := range 10 {
			pages = append(pages, fmt.Sprintf("/%c %s %s", 'a'+letter, anyPage(), anyPage()))
		}
		patterns := []string{anyPage(), anyPage(), anyPage(), anyPage()}
		d, err := Diff(t.Context(), DiffRequest{Old: closing(), New: closing(patterns...), Crawl: crawlOf(t, pages...)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		strandedBy := func(patterns []string) []string {
			return d.Crawl.Losses(func(string) bool { return true }, match.Patterns(match.RFC9309, patterns...).Allowed).Stranded
		}
		var blamed []string
		for _, loss := range d.Losses {
			var named []string
			for _, rule := range loss.Rules {
				named = append(named, rule.Pattern)
			}
			strandsAll := func(patterns []string) bool {
				return !slices.ContainsFunc(loss.Pages, func(l crawled.Lack) bool { return !slices.Contains(strandedBy(patterns), l.Page) })
			}
			if !strandsAll(named) {
				t.Errorf("seed %d: untrue: %s", seed, loss.Sentence)
			}
			for i := range named {
				if strandsAll(slices.Delete(slices.Clone(named), i, i+1)) {
					t.Errorf("seed %d: %s is not needed: %s", seed, named[i], loss.Sentence)
				}
			}
			for _, lack := range loss.Pages {
				blamed = append(blamed, lack.Page)
			}
			together += min(1, len(named)-1)
		}
		if got, want := slices.Sorted(slices.Values(blamed)), slices.Sorted(slices.Values(strandedBy(patterns))); !slices.Equal(got, want) {
			t.Errorf("seed %d: blames for %v, want %v", seed, got, want)
		}
	}
	if together == 0 {
		t.Error("no page took several rules")
	}
}

func TestCostIsAShareOfAllTheWeight(t *testing.T) {
	clicks := input.Text("clicks.csv", "Page,Clicks\n/,999000\n/list,22\nhttps://example.com/café,978\n")
	sources := &Sources{
		Lists: []input.Lists{{Files: []input.File{clicks}, Options: input.Options{Weight: "Clicks"}}},
		Crawl: crawlOf(t, "/ /list", "/list /caf%C3%A9", "/caf%C3%A9"),
	}
	for _, c := range []struct {
		file Robots
		want string
	}{
		{closing("/list"), "22 of 1,000,000 clicks (0.0022%). The pages that it cuts off, or leaves behind copies, have another 978 of 1,000,000 clicks (0.098%)."},
		{closing("/$", "/caf"), "999,978 of 1,000,000 clicks (99.998%). The pages that it cuts off, or leaves behind copies, have another 22 of 1,000,000 clicks (0.0022%)."},
		{Robots{File: syntax.Parse("User-agent: GPTBot\nDisallow: /")}, "0 of 1,000,000 clicks (0%)."},
	} {
		m, err := Map(t.Context(), MapRequest{Robots: c.file, Sources: sources})
		if err != nil {
			t.Fatal(err)
		}
		d, err := Diff(t.Context(), DiffRequest{Old: closing(), New: c.file, Gathered: m.Gathered}, nil)
		if got := d.CostSummary(); err != nil || got != "The URLs that the change closes to Googlebot have "+c.want {
			t.Errorf("got %q (%v), want %q", got, err, c.want)
		}
	}
}
