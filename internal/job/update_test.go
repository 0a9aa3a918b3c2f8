package job

import (
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

func TestUpdateCallsOnlyAComparedAndHoldingFileClean(t *testing.T) {
	p, err := policy.LookupPreset("block-ai-training")
	if err != nil {
		t.Fatal(err)
	}
	generated, err := Generate(t.Context(), GenerateRequest{Policy: &policy.Policy{}, Layer: policy.Layer{Presets: []*edit.Preset{p}}})
	if err != nil {
		t.Fatal(err)
	}
	fresh := generated.File.String()
	for name, c := range map[string]struct {
		text string
		want account.Outcome
	}{
		"generated":     {fresh, account.Clean},
		"on Windows":    {"\ufeff" + strings.ReplaceAll(fresh, "\n", "\r\n"), account.Clean},
		"commented out": {strings.Replace(fresh, "User-agent: GPTBot", "# User-agent: GPTBot", 1), account.Clean},
		"stale":         {strings.Replace(fresh, "User-agent: GPTBot\n", "", 1), account.Found},
		"defeated":      {fresh + "\nUser-agent: GPTBot\nAllow: /a\n", account.Found},
		"unmarked":      {"User-agent: GPTBot\nDisallow: /\n", account.Incomplete},
		"empty":         {"", account.Incomplete},
	} {
		result, err := Update(t.Context(), UpdateRequest{Name: name, File: syntax.Parse(c.text), Check: true})
		if err != nil || result.Outcome() != c.want || result.File != nil {
			t.Errorf("%s: got %s and %v, want %s and no file", name, result.Outcome(), err, c.want)
		}
	}
}
