package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
)

// The Kind of set-place says whom it is for. With none, it is for all search crawlers.
const (
	ForAll    = "all"    // every group of the file, and *
	ForTested = "tested" // the crawler under test alone
)

// Place returns the action that opens or closes a folder or a parameter, whose kind is that of package compose.
func Place(kind, name, whom string, open bool) Action {
	if kind == compose.Param {
		name = "?" + name
	}
	return Action{Do: "set-place", Value: name, Kind: whom, On: open}
}

// setPlace opens or closes a folder of the map, such as /tea/, or a parameter, such as ?sort.
func (a Action) setPlace(e *edit.Editor, agent match.Agent) (*promise, error) {
	kind := compose.Folder
	name, isParam := strings.CutPrefix(a.Value, "?")
	if isParam {
		kind = compose.Param
	}
	if strings.Contains(name, "*") || strings.HasSuffix(name, "//") {
		return nil, fmt.Errorf("a rule for %s would match other URLs too: write one in the form", prose.Short(name))
	}
	return a.set(e, agent, kind, name)
}

// closeFolders closes the folders that the user has typed to all search crawlers.
func (a Action) closeFolders(e *edit.Editor, agent match.Agent) (*promise, error) {
	rules, err := compose.Places(false, compose.Folder, a.Value)
	all := &promise{}
	for _, r := range rules {
		p, err := a.set(e, agent, compose.Folder, r.Pattern)
		if err != nil {
			return nil, err
		}
		all.claims, all.objections = append(all.claims, p.claims...), append(all.objections, p.objections...)
	}
	return all, err
}

func (a Action) set(e *edit.Editor, agent match.Agent, kind, name string) (*promise, error) {
	rules, err := compose.Intent(a.On, kind, name)
	if err != nil {
		return nil, err
	}
	names, sharing := e.SearchGroups()
	switch a.Kind {
	case ForAll:
		names = edit.Crawlers(e.File())
		sharing = names
	case ForTested:
		names = []string{match.New(e.File(), agent).Agent.Token}
		sharing = names
	}
	p, reached := &promise{}, e.WithFollowers(sharing)
	if a.Kind == ForAll {
		reached = nil
	}
	if a.On && !slices.ContainsFunc(names, func(name string) bool { return e.IsKeptOut(name, rules) }) {
		return nil, fmt.Errorf("no rule closes %s as a whole: to open what narrower rules close, remove those in the form", prose.Short(name))
	}
	if slices.ContainsFunc(rules, compose.Rule.ClosesSite) {
		p.objections = []string{"That folder is the whole site."}
	}
	if err := e.SetPlace(names, a.Kind == ForTested, a.On, kind, name); err != nil {
		return nil, err
	}
	for _, r := range rules {
		p.claims = append(p.claims, gate.Claim{Crawlers: reached, Pattern: r.Pattern, Opens: a.On})
		if !a.On {
			p.claims = append(p.claims, gate.Claim{Crawlers: names, Pattern: r.Pattern, Must: true})
			continue
		}
		for _, name := range names { // What other rules close stays closed, as anyone would expect.
			p.claims = append(p.claims, gate.Claim{Crawlers: []string{name}, Pattern: r.Pattern, Opens: true, Must: true, Except: e.OtherDisallows(name, rules)})
		}
	}
	if unreached := unreachedIn(match.NewDirectory(e.File())); !a.On && a.Kind == ForAll && len(unreached) > 0 {
		e.Note = strings.TrimSpace(fmt.Sprintf("%s No rule reaches crawlers that ignore the * group and have none of their own: %s.", e.Note, prose.List(unreached, 3)))
	}
	return p, nil
}

// unreachedIn returns the crawlers that follow no group of a file, even if it has one for *.
func unreachedIn(dir *match.Directory) []string {
	return crawler.Tokens(crawler.Where(func(c *crawler.Crawler) bool { return c.IgnoresStar && !c.Retired && dir.For(c.Token).Group == "" }))
}
