package form

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	tidying "github.com/robotsmith/robotsmith/internal/editing/tidy"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// tidy lays the file out and merges equal groups. It promises that no verdict changes.
func tidy(e *edit.Editor, budget *prove.Budget) (*promise, error) {
	result := tidying.Merge(e.File(), budget)
	e.Replace(result.File)
	e.Note = result.Words()
	return &promise{}, nil
}
