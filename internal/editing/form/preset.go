package form

import (
	"cmp"
	"slices"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/gate"
)

// listsPromise says that only the crawlers of some presets are let in, or shut out.
func listsPromise(opens bool, presets ...*edit.Preset) *promise {
	p := &promise{isShown: true}
	for _, preset := range presets {
		p.claims = append(p.claims, gate.Claim{Crawlers: preset.Groups[0].Agents, Pattern: "/", Opens: opens})
	}
	return p
}

// markedLists returns the crawler presets whose marks the file holds.
func markedLists(e *edit.Editor) (presets []*edit.Preset) {
	standings, _ := e.Standings()
	for _, s := range standings {
		presets = append(presets, s.Preset)
	}
	return presets
}

// leaveOut spares a crawler, or takes it in again, in every list that names it: one would defeat another.
func (a Action) leaveOut(e *edit.Editor) (*promise, error) {
	lists := slices.DeleteFunc(markedLists(e), func(p *edit.Preset) bool { return !p.Lists(a.Value) })
	if len(lists) == 0 {
		return nil, edit.ErrStale
	}
	names, err := crawler.Expand([]string{a.Value})
	promised := &promise{claims: []gate.Claim{{Crawlers: names, Pattern: "/", Opens: a.On}}, isShown: true}
	if a.On {
		return promised, cmp.Or(err, e.LeaveOut(a.Value, lists...))
	}
	for _, p := range lists {
		err = cmp.Or(err, e.TakeIn(a.Value, p))
	}
	return promised, err
}

func (a Action) setPreset(e *edit.Editor) (*promise, error) {
	if a.Do == "platform" && a.Value == "" {
		e.RemovePlatform()
		return nil, nil
	}
	p, err := policy.LookupPreset(a.Value)
	if err != nil {
		return nil, err
	}
	isOn := a.On || a.Do == "platform"
	if isOn {
		e.AddPreset(p)
	} else {
		e.RemovePreset(p)
	}
	if p.Kind != edit.CrawlerList {
		return nil, nil
	}
	return listsPromise(!isOn, p), nil
}
