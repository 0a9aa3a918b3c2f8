package form

import (
	"errors"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// forSearch is the Kind of an action on a URL that is for all search crawlers, and not just the one under test.
const forSearch = "search"

// setURL promises to open or close one URL, and no other.
func (a Action) setURL(e *edit.Editor, agent match.Agent) (*promise, error) {
	u, err := weburl.Parse(a.Value)
	if err != nil {
		return nil, err
	}
	path, _, _ := strings.Cut(u.Path, "#") // which no crawler sends
	if match.Path(path, agent.Dialect) == "/robots.txt" {
		return nil, errors.New("crawlers may always fetch /robots.txt, whatever the rules say")
	}
	rules, err := compose.Intent(a.On, compose.Page, path+"$") // so that a $ of its own is not taken for the anchor
	if err != nil {
		return nil, err
	}

	tested := match.New(e.File(), agent).Agent.Token
	must := gate.Claim{Crawlers: []string{tested}, Pattern: rules[0].Pattern, Opens: a.On, Must: true}
	may := gate.Claim{Crawlers: must.Crawlers, Pattern: must.Pattern, Opens: a.On}
	if a.Kind == forSearch {
		names, sharing := e.SearchGroups()
		must.Crawlers, may.Crawlers = compose.Unique(append(names, tested)), e.WithFollowers(sharing)
		for _, name := range names {
			err = errors.Join(err, e.SetURL(match.Resolve(name, match.Auto), path, rules[0], false))
		}
	}
	return &promise{claims: []gate.Claim{must, may}}, errors.Join(err, e.SetURL(agent, path, rules[0], true))
}
