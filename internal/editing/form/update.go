package form

import (
	"errors"
	"fmt"
	"slices"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/lint"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Updated is a file whose marked crawler presets are up to date.
type Updated struct {
	File       *syntax.File
	Standings  []edit.Standing // as they were before the missing crawlers were added
	Added      []*edit.Preset  // those that the file had not had
	Overruled  []string        // crawlers with a group of the user's, which an added preset now shuts out
	Switches   []edit.Switch   // how the preset of each standing holds in File
	Objections []string        // the gate's: what the update would do beyond its lists
	Note       string
}

// Update adds some crawler presets to a file, leaves some crawlers out of its presets, and adds those that are missing.
func Update(f *syntax.File, presets []*edit.Preset, leftOut []string, budget *prove.Budget) (Updated, error) {
	if problem := f.Format().Problem(); problem != "" {
		return Updated{}, errors.New(problem)
	}
	if line, ok := lint.IsTemplate(f); ok && len(presets) > 0 {
		return Updated{}, fmt.Errorf("line %d makes this a template, so only you can tell where a preset goes: paste the output of generate --preset", line)
	}
	e := edit.New(f, policy.Presets(), budget)
	standings, unsound := e.Standings()
	if len(unsound) > 0 {
		return Updated{}, fmt.Errorf("the mark on line %d cannot be read: it lacks its \"# End (robotsmith)\", spans several groups, has text after a bracket, or is a later release's", unsound[0])
	}
	var u Updated
	var marked []*edit.Preset
	for _, s := range standings {
		marked = append(marked, s.Preset)
	}
	for _, p := range presets {
		if p.Kind != edit.CrawlerList {
			return u, fmt.Errorf("%s is no list of crawlers, so there is nothing to keep up to date: use generate, or the page", p.Name)
		}
		e.AddPreset(p) // If the file has it, this writes again what was deleted.
		if !slices.Contains(marked, p) {
			marked, u.Added = append(marked, p), append(u.Added, p)
		}
	}
	e.Note = "" // The switches will say it.
	if err := leaveOut(e, marked, leftOut); err != nil {
		return u, err
	}
	u.Standings, _ = e.Standings()
	e.Update()
	err := Action{}.checkSize(e, len(f.String()))
	u.File, u.Note = e.File(), e.Note
	claims := listsPromise(false, marked...).claims
	if spared, _ := crawler.Expand(leftOut); len(spared) > 0 {
		claims = append(claims, gate.Claim{Crawlers: spared, Pattern: "/", Opens: true})
	}
	u.Objections = gate.Check(budget, f, u.File, claims...).Objections
	u.Overruled = overruled(f, u.File, u.Added)
	for _, s := range u.Standings {
		u.Switches = append(u.Switches, e.Holds(s))
	}
	return u, err
}

func overruled(before, after *syntax.File, presets []*edit.Preset) (agents []string) {
	was, is := match.NewDirectory(before), match.NewDirectory(after)
	for _, p := range presets {
		for _, agent := range p.Groups[0].Agents {
			if m := was.For(agent); m.IsNamed() && m.Allowed("/") && !is.For(agent).Allowed("/") {
				agents = append(agents, agent)
			}
		}
	}
	return compose.Unique(agents)
}

func leaveOut(e *edit.Editor, presets []*edit.Preset, names []string) error {
	if err := policy.CheckLeftOut(presets, names); err != nil {
		return err
	}
	for _, name := range names {
		if err := e.LeaveOut(name, presets...); err != nil {
			return err
		}
	}
	return nil
}
