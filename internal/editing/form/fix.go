package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/fix"
	"github.com/robotsmith/robotsmith/internal/engine/changelog"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// fix finds a fix again by its line, check and title, and makes it.
func (a Action) fix(e *edit.Editor, budget *prove.Budget) (*promise, error) {
	options := lint.Options{Steps: prove.DefaultSteps / 2}
	found := fix.Findings(e.File(), options, a.Kind)
	i := slices.IndexFunc(found.Findings, func(f lint.Finding) bool {
		// A title comes back with each byte that is not UTF-8 replaced.
		return f.Line == a.Line && f.Check == a.Kind && f.Fix != nil && slices.Equal([]rune(f.Fix.Title), []rune(a.Value))
	})
	if i < 0 {
		return nil, errors.New("the file has changed, and that fix no longer fits it: see the findings again")
	}
	trial, err := fix.Try(e, budget, options, found, found.Findings[i])
	if err != nil {
		return nil, err
	}
	if found.Findings[i].Fix.Inherits > 0 {
		for _, record := range trial.Judgement.Records {
			e.Note = strings.TrimSpace(e.Note + " " + changelog.Note(record) + ".")
		}
	}
	return &promise{claims: trial.Claims, objections: trial.SideEffects}, nil
}
