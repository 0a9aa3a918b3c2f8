package workbench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
)

func TestThePresetTheSummaryAndTheGridCountAlike(t *testing.T) {
	preset, _ := policy.LookupPreset("block-ai-training")
	listed := preset.Groups[0].Agents
	retired := crawler.Tokens(crawler.Where(func(c *crawler.Crawler) bool { return c.Retired && c.Purpose == crawler.AITraining }))
	var p listParams
	p.Text = "User-agent: " + strings.Join(append(retired, listed...), "\nUser-agent: ") + "\nDisallow: /\n"
	result, err := grid(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	if g := result.Groups[1]; g.Purpose != crawler.AITraining || len(g.Rows) != len(listed) || g.Counts["closed"] != len(listed) {
		t.Errorf("the preset lists %d, and the grid has %d: %v", len(listed), len(g.Rows), g.Counts)
	}
	sentences, _ := sumUp(t.Context(), p.Text)
	if want := fmt.Sprintf("%d of %[1]d known AI training crawlers", len(listed)); !strings.Contains(fmt.Sprint(sentences), want) {
		t.Errorf("%v lacks %q", sentences, want)
	}
}
