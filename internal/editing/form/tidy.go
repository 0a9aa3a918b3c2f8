package form

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// tidy promises that no verdict changes.
func tidy(e *edit.Editor, _ *prove.Budget) (*promise, error) {
	e.Replace(e.File().Tidy())
	return &promise{}, nil
}
