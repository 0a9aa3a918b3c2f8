package form

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// setPlace opens or closes a folder or a parameter of the map.
func (a Action) setPlace(e *edit.Editor, _ match.Agent) (*promise, error) {
	return nil, e.AddIntent(a.Line, a.On, a.Kind, a.Value)
}
