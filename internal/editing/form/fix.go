package form

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
)

// fix makes a finding's fix.
func (a Action) fix(e *edit.Editor, _ *prove.Budget) (*promise, error) {
	e.Apply(a.Edits...)
	return nil, nil
}
