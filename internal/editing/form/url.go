package form

import (
	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// setURL opens or closes one URL.
func (a Action) setURL(e *edit.Editor, agent match.Agent) (*promise, error) {
	u, err := weburl.Parse(a.Value)
	if err != nil {
		return nil, err
	}
	return nil, e.SetURL(agent, u.Path, a.On)
}
