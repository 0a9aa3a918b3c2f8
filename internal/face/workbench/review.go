package workbench

import (
	"context"

	"github.com/robotsmith/robotsmith/internal/editing/assist"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/summary"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
	"github.com/robotsmith/robotsmith/internal/job"
)

type reviewResult struct {
	assist.Review
	Ledger ledger `json:"ledger"`
}

// review gives the findings. They need proofs, and so follow the file and the verdict.
func review(ctx context.Context, text string) (reviewResult, error) {
	f, err := parse(text)
	if err != nil {
		return reviewResult{}, err
	}
	result, err := job.Lint(ctx, job.LintRequest{Robots: job.Robots{File: f}, Options: lint.Options{Steps: prove.DefaultSteps / 2}, FailOn: lint.Warning})
	return reviewResult{assist.Locate(f, result.Findings, ToPage), pageLedger(&result.Ledger)}, err
}

func sumUp(ctx context.Context, text string) ([]summary.Sentence, error) {
	f, err := parse(text)
	if err != nil {
		return nil, err
	}
	return summary.Of(f, newBudget(ctx)), nil
}

type completeParams struct {
	Line string
	At   int // in the editor's units, as is From
}

type completeResult struct {
	From        int                 `json:"from"`
	Completions []assist.Completion `json:"completions"`
}

func complete(p completeParams) (completeResult, error) {
	from, completions := assist.Complete(p.Line, syntax.Offset(p.Line, p.At))
	return completeResult{syntax.Measure(p.Line[:from]).Units, completions}, nil
}
