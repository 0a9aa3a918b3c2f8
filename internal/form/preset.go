package form

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/compose"
	"github.com/robotsmith/robotsmith/internal/match"
	"github.com/robotsmith/robotsmith/internal/policy"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// A preset's group either adds rules and records to *, or blocks some crawlers outright.

func isForAll(g policy.Group) bool { return g.Agents[0] == match.Star }

// blocked returns the User-agent lines of the groups that are blocked outright, by name in lower case.
func (d *document) blocked() map[string][]int {
	lines := map[string][]int{}
	for _, g := range d.groups {
		if compose.BlockOutright(compose.RulesOn(d.File, g.Rules)) {
			for _, n := range g.Agents {
				name := strings.ToLower(d.Line(n).Value)
				lines[name] = append(lines[name], n)
			}
		}
	}
	return lines
}

// sharedRecords returns the extension records of the * groups, with their lines.
func (d *document) sharedRecords() map[string][]int {
	lines := map[string][]int{}
	for _, g := range d.groups {
		if compose.IsShared(d.File, g) {
			for _, n := range d.find(syntax.Extension, g.Start(), g.End) {
				lines[d.Line(n).Record()] = append(lines[d.Line(n).Record()], n)
			}
		}
	}
	return lines
}

func (d *document) heldPresets() []string {
	blocked, records := d.blocked(), d.sharedRecords()
	lacks := func(g policy.Group) bool {
		if !isForAll(g) {
			return slices.ContainsFunc(g.Agents, func(agent string) bool { return blocked[strings.ToLower(agent)] == nil })
		}
		return len(g.Rules)+len(g.Records) == 0 ||
			slices.ContainsFunc(g.Rules, func(r compose.Rule) bool { return !slices.Contains(d.shared, r) }) ||
			slices.ContainsFunc(g.Records, func(record string) bool { return records[record] == nil })
	}
	held := []string{}
	for _, p := range policy.Presets() {
		if !slices.ContainsFunc(p.Groups, lacks) {
			held = append(held, p.Name)
		}
	}
	return held
}

func (d *document) setPreset(name string, on bool) (*syntax.File, error) {
	preset, err := policy.LookupPreset(name)
	if err != nil {
		return nil, err
	}
	for _, g := range preset.Groups {
		switch {
		case isForAll(g) && on:
			d = open(d.addShared(g))
		case isForAll(g):
			d = open(d.removeShared(g))
		case on:
			d = open(d.block(g))
		default:
			d = open(d.unblock(g))
		}
	}
	return d.File, nil
}

func (d *document) addShared(preset policy.Group) *syntax.File {
	i := slices.IndexFunc(d.groups, func(g syntax.Group) bool { return compose.IsShared(d.File, g) })
	if i < 0 {
		return open(d.appendGroup(preset.Agents, []compose.Rule{{}})).addShared(preset)
	}
	edits, held := d.appendRules(d.groups[i], preset.Rules), d.sharedRecords()
	for _, record := range preset.Records {
		if held[record] == nil {
			edits = append(edits, syntax.InsertAfter(d.groups[i].Last(), record))
		}
	}
	return d.keepInheriting(edits...)
}

func (d *document) removeShared(preset policy.Group) *syntax.File {
	var edits []syntax.Edit
	for _, record := range preset.Records {
		edits = append(edits, deletions(d.sharedRecords()[record])...)
	}
	for _, g := range d.groups {
		if compose.IsShared(d.File, g) {
			copies := map[int]bool{}
			for _, n := range g.Rules {
				copies[n] = slices.Contains(preset.Rules, d.rule(n))
			}
			edits = append(edits, d.replaceCopies(g, copies, nil)...)
		}
	}
	return d.keepInheriting(edits...)
}

func (d *document) block(preset policy.Group) *syntax.File {
	blocked := d.blocked()
	agents := slices.DeleteFunc(slices.Clone(preset.Agents), func(agent string) bool { return blocked[strings.ToLower(agent)] != nil })
	if len(agents) == 0 {
		return d.File
	}
	return d.appendGroup(agents, preset.Rules)
}

func (d *document) unblock(preset policy.Group) *syntax.File {
	blocked, gone := d.blocked(), map[int]bool{}
	for _, agent := range preset.Agents {
		for _, n := range blocked[strings.ToLower(agent)] {
			gone[n] = true
		}
	}
	var edits []syntax.Edit
	for _, g := range d.groups {
		if lines := slices.DeleteFunc(slices.Clone(g.Agents), func(n int) bool { return !gone[n] }); len(lines) == len(g.Agents) {
			edits = append(edits, d.removeGroup(g)...)
		} else {
			edits = append(edits, deletions(lines)...)
		}
	}
	return d.Apply(edits...)
}
