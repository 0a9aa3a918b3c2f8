package workbench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/form"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/input/crawled"
)

// crawlOf returns the crawl of a home page that links to some copies of itself.
func crawlOf(platform string, copies ...string) upload {
	const origin = "https://e.example"
	site := crawled.Site{
		Header: crawled.Header{Site: origin, Start: origin + "/", Ended: crawled.Finished, Platform: platform},
		Pages:  []crawled.Page{{URL: origin + "/", Status: 200, Content: true}},
	}
	for _, path := range copies {
		site.Pages[0].Links = append(site.Pages[0].Links, origin+path)
		site.Pages = append(site.Pages, crawled.Page{URL: origin + path, Status: 200, Why: crawled.Copy, Canonical: origin + "/"})
	}
	var file strings.Builder
	site.Write(&file)
	return upload{"site.jsonl", []byte(file.String())}
}

func TestAPresetSaysWhatItMisses(t *testing.T) {
	for _, c := range []struct {
		crawl      upload
		want       string
		isDoubtful bool
	}{
		{crawlOf("", "/a"), "closes none of the 2 URLs", true},
		{crawlOf("wordpress", "/a"), "closes none of the 2 URLs", false},
		{crawlOf("", "/wp-admin/"), "", false},
	} {
		p := factsParams{openFiles(t, "", openDataParams{Files: []upload{c.crawl}}), "wordpress"}
		got, problem := askData[crawlFacts](t, "crawlFacts", p)
		if !strings.Contains(got.PresetNote, c.want) || (got.PresetNote == "") != (c.want == "") || got.PresetMisses != c.isDoubtful || got.Seen == "" {
			t.Errorf("want %q, got %+v %s", c.want, got, problem)
		}
		p.Site = "https://other.example/robots.txt"
		if got, _ := askData[*crawlFacts](t, "crawlFacts", p); got != nil {
			t.Errorf("another site's draft is offered %+v", got)
		}
	}
}

// tickBox ticks a proposal, and gives it the lines that it wrote, as the page does.
func tickBox(t *testing.T, text string, p *form.Proposal) *syntax.File {
	t.Helper()
	f := syntax.Parse(text)
	o, err := form.Do(f, match.Resolve("Googlebot", match.Auto), newBudget(t.Context()), form.Action{Do: "proposal", Proposal: p, On: true, Confirmed: true})
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	for i, origin := range o.Origins {
		if origin == 0 || f.Text(origin) != o.File.Text(i+1) {
			p.Lines = append(p.Lines, i+1)
		}
	}
	p.AnyBoxLines = p.Lines
	return o.File
}

func TestATickedProposalKeepsItsBox(t *testing.T) {
	var copies []string
	for i := range 8 {
		copies = append(copies, fmt.Sprint("/?sort=by", i))
	}
	file := crawlOf("", copies...)
	p := wasteParams{offerParams: offerParams{dataParams: openFiles(t, "", openDataParams{Files: []upload{file}})}}
	before, problem := askData[wasteResult](t, "waste", p)
	if len(before.Proposals) != 1 || before.Proposals[0].State.On {
		t.Fatalf("got %+v %s", before, problem)
	}
	offered := before.Proposals[0]
	ticked := tickBox(t, "", &offered.Proposal)
	p.Text, p.Start, p.Taken = ticked.String(), ticked.String(), map[string]form.Proposal{"sort": offered.Proposal}
	if after, _ := askData[wasteResult](t, "waste", p); len(after.Proposals) != 1 || !after.Proposals[0].State.On || after.Proposals[0].Effect != offered.Effect {
		t.Errorf("once ticked, got %+v", after)
	}
	openFiles(t, "", openDataParams{Files: []upload{file, file}})
	if after, _ := askData[wasteResult](t, "waste", p); len(after.Proposals) != 1 || !after.Proposals[0].State.On || !strings.Contains(after.Notes[0], "Only one crawl") {
		t.Errorf("with a gap, got %+v", after)
	}
}
