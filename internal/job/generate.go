package job

import (
	"context"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/account"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// GenerateRequest asks for the robots.txt of a policy.
type GenerateRequest struct {
	Policy      *policy.Policy // an empty one where the layer says it all
	Environment string         // "" for the policy itself
	Layer       policy.Layer   // lies on top of the policy and its environment
	Current     *syntax.File   // the file to check against the generated one, or nil
}

// GenerateResult is a generated robots.txt.
type GenerateResult struct {
	account.Ledger

	File    *syntax.File `json:"-"`
	LeftOut []string     `json:"leftOut"` // the crawlers that its presets spare
	IsStale bool         `json:"stale"`   // the current file differs by more than its line ends
}

// Generate writes a robots.txt, and warns of what crawlers will not read in it. A stale current file is a finding.
func Generate(ctx context.Context, request GenerateRequest) (GenerateResult, error) {
	p, environment := request.Policy, request.Policy.Environments[request.Environment]
	text, err := p.Generate(request.Environment, request.Layer)
	if err != nil {
		return GenerateResult{}, err
	}
	f := syntax.Parse(text)
	result := GenerateResult{File: f, LeftOut: slices.Concat(p.LeftOut, environment.LeftOut, request.Layer.LeftOut)}
	if len(text) > syntax.GoogleMaxSize {
		result.Warn("the file is larger than the 500 KiB that Google reads")
	}
	for _, finding := range lint.VoidRecords(f) {
		result.Warn("%s: %s", prose.Short(f.Line(finding.Line).Record()), finding.Message)
	}
	for _, preset := range slices.Concat(p.Presets, environment.Presets, request.Layer.Presets) {
		if len(preset.Groups[0].Records) == 0 {
			continue
		}
		if s := edit.New(f, policy.Presets(), prove.NewBudget(prove.DefaultSteps).Until(ctx)).Preset(preset); !s.On && s.Note != "" {
			result.Warn("%s does not hold. %s", preset.Name, s.Note)
		}
	}
	result.IsStale = request.Current != nil && IsStale(request.Current, text)
	result.Found = result.IsStale
	return result, ctx.Err()
}

// IsStale reports whether a file differs from a generated text. Line ends may differ, as a checkout on Windows changes them.
func IsStale(current *syntax.File, generated string) bool {
	return strings.ReplaceAll(current.String(), "\r\n", "\n") != generated
}
