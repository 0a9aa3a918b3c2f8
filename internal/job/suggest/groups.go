package suggest

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// reachedByDefault returns the crawlers of a file whose groups get the rules for waste when none is asked for.
// A group that names only crawlers that ignore * is left out, since an ad whose page is closed to its checker
// may be refused. One that holds a marked copy of another's rules goes on following those.
func reachedByDefault(f *syntax.File) []string {
	var spared, others []string
	for _, g := range f.Groups(syntax.Standard) {
		if names := namesOf(f, g); slices.ContainsFunc(names, obeysStar) {
			others = append(others, names...)
		} else {
			spared = append(spared, names...)
		}
	}
	if len(spared) > 0 {
		others = edit.New(f, policy.Presets(), prove.NewBudget(prove.DefaultSteps)).WithFollowers(others)
	}
	return slices.DeleteFunc(edit.Crawlers(f), func(name string) bool { return hasName(spared, name) && !hasName(others, name) })
}

func obeysStar(name string) bool {
	c := crawler.Lookup(name)
	return c == nil || !c.IgnoresStar
}

func namesOf(f *syntax.File, g syntax.Group) (names []string) {
	for _, n := range g.Agents {
		names = append(names, syntax.Token(f.Line(n).Value))
	}
	return names
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return syntax.EqualFold(other, syntax.Token(name)) })
}

// closeByDefault closes things in the groups of reachedByDefault, and returns the file.
func closeByDefault(e *edit.Editor, closings []edit.Closing) (*syntax.File, error) {
	reached := reachedByDefault(e.File())
	isSpared := func(f *syntax.File, g syntax.Group) bool {
		return !slices.ContainsFunc(namesOf(f, g), func(name string) bool { return obeysStar(name) || hasName(reached, name) })
	}
	if match.NewDirectory(e.File()).For(match.Star).Group == "" {
		// The group for * comes first, so that the step below adds no group.
		if err := e.Close([]string{match.Star}, closings); err != nil {
			return nil, err
		}
	}
	before := e.File()
	if err := e.Close(nil, closings); err != nil {
		return nil, err
	}
	after := e.File()
	was := slices.DeleteFunc(slices.Clone(before.Groups(syntax.Standard)), func(g syntax.Group) bool { return !isSpared(before, g) })
	is := slices.DeleteFunc(slices.Clone(after.Groups(syntax.Standard)), func(g syntax.Group) bool { return !isSpared(after, g) })
	var undo []syntax.Edit
	for i, g := range is {
		undo = append(undo, restoring(before, was[i], after, g)...)
	}
	return after.Apply(undo...), nil
}

// restoring returns the edits that give a group its old lines back. Those that are the same stay untouched.
func restoring(before *syntax.File, was syntax.Group, after *syntax.File, is syntax.Group) (edits []syntax.Edit) {
	old, n := was.Start(), is.Start()
	for old < was.End && n < is.End && before.Text(old) == after.Text(n) {
		old, n = old+1, n+1
	}
	for was.End > old && is.End > n && before.Text(was.End-1) == after.Text(is.End-1) {
		was.End, is.End = was.End-1, is.End-1
	}
	var lines []string
	for ; old < was.End; old++ {
		lines = append(lines, before.Text(old))
	}
	for ; n < is.End; n++ {
		edits, lines = append(edits, syntax.Replace(n, lines...)), nil
	}
	return edits
}
