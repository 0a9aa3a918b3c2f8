package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/signal"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

var errFileTooLarge = fmt.Errorf("the generated file would be %w", syntax.ErrTooLarge)

// Generate writes the robots.txt for an environment, or for "" the policy itself,
// with one more layer on top.
func (p *Policy) Generate(environment string, top Layer) (string, error) {
	if err := p.checkEnvironment(environment); err != nil {
		return "", err
	}
	env := p.Environments[environment]
	leftOut := slices.Concat(p.LeftOut, env.LeftOut, top.LeftOut)
	if err := CheckLeftOut(slices.Concat(p.allPresets(), top.Presets), leftOut); err != nil {
		return "", err
	}
	l := Layer{LeftOut: leftOut}.with(p.Layer)
	if environment != "" {
		if env.Sitemaps != nil {
			l.Sitemaps, l.sitemapComments = nil, nil // another environment is another host
		}
		l = l.with(env)
		if env.closes() {
			l.Groups = closed(l.Groups)
		}
	}
	l = l.with(top)
	if len(l.Groups) == 0 {
		l.Groups = []Group{groupFor([]string{match.Star})}
	}
	return l.withSharedRecords().write(p.header, p.footer)
}

// allPresets returns those of the policy and of each environment.
func (p *Policy) allPresets() []*edit.Preset {
	presets := slices.Clone(p.Presets)
	for _, env := range p.Environments {
		presets = append(presets, env.Presets...)
	}
	return presets
}

// withSharedRecords moves into the * group the records for the whole file that say nothing outside a group.
func (l Layer) withSharedRecords() Layer {
	shared, all := groupFor([]string{match.Star}), l.Records
	l.Records, l.recordComments = nil, maps.Clone(l.recordComments)
	for _, record := range all {
		if needsGroup(syntax.ParseLine(record)) {
			shared.Records = append(shared.Records, record)
			shared.comments.add(record, l.recordComments.take(record))
		} else {
			l.Records = append(l.Records, record)
		}
	}
	if len(shared.Records) > 0 {
		l.Groups = append(slices.Clone(l.Groups), shared)
	}
	return l
}

// needsGroup reports whether a record is void above the first group. A License there is for all crawlers.
func needsGroup(l syntax.Line) bool {
	return syntax.LookupDirective(l.Key).InGroup && signal.KeyOf(l.Key) != signal.License
}

// closes reports whether one of the layer's presets blocks the whole site.
func (l Layer) closes() bool {
	return l.sitePreset() != nil && l.sitePreset().Groups[0].IsClosed()
}

// with puts a layer on top, its presets written out as groups. A preset for the whole
// site overrides all that lies below, and leaves the layer's own groups as exceptions.
func (l Layer) with(top Layer) Layer {
	if !top.closes() && top.sitePreset() != nil {
		l.Groups = nil
	}
	l.Groups = slices.Clone(l.Groups)
	for _, preset := range top.Presets {
		for _, g := range preset.Groups {
			g.Agents = preset.AgentsWithout(l.LeftOut)
			l.Groups = append(l.Groups, Group{Group: g, preset: preset})
		}
	}
	if top.closes() {
		l.Groups, l.Sitemaps, l.sitemapComments = closed(l.Groups), nil, nil
	}
	l.Groups = append(l.Groups, top.Groups...)
	l.Sitemaps, l.Records = slices.Concat(l.Sitemaps, top.Sitemaps), slices.Concat(l.Records, top.Records)
	l.sitemapComments = joined(l.sitemapComments, top.sitemapComments)
	l.recordComments = joined(l.recordComments, top.recordComments)
	return l
}

// closed blocks every group outright. Named groups stay, as some crawlers ignore *.
func closed(groups []Group) []Group {
	blocked := make([]Group, len(groups))
	for i, g := range groups {
		blocked[i] = groupFor(g.Agents, compose.Rule{Pattern: "/"})
		blocked[i].comments, blocked[i].preset = g.comments.onAgents(g.Agents), g.preset
	}
	return blocked
}

// audience is crawlers that the very same groups name.
type audience struct {
	agents []string
	groups []int
}

// audiences sorts the agents so that each is written once, with * first.
func audiences(groups []Group) []*audience {
	var agents []string
	memberships := map[string][]int{}
	for i, g := range groups {
		for _, agent := range g.Agents {
			key := strings.ToLower(agent)
			if memberships[key] == nil {
				agents = append(agents, agent)
			}
			memberships[key] = slices.Compact(append(memberships[key], i))
		}
	}
	var all []*audience
	byGroups := map[string]*audience{}
	for _, agent := range agents {
		member := memberships[strings.ToLower(agent)]
		key := fmt.Sprint(member)
		if byGroups[key] == nil {
			byGroups[key] = &audience{groups: member}
			all = append(all, byGroups[key])
		}
		byGroups[key].agents = append(byGroups[key].agents, agent)
	}
	if i := slices.IndexFunc(all, func(a *audience) bool { return slices.Contains(a.agents, match.Star) }); i > 0 {
		all = slices.Concat(all[i:i+1], all[:i], all[i+1:])
	}
	return all
}

// merge joins an audience's groups into one. The user's own signal stands in the place of a preset's.
func (a *audience) merge(groups []Group) Group {
	var own edit.Group
	for _, i := range a.groups {
		if groups[i].preset == nil {
			own.Records = append(own.Records, groups[i].Records...)
		}
	}
	merged := groupFor(a.agents)
	for _, i := range a.groups {
		g := groups[i]
		if g.preset != nil {
			g.Group = own.Lacking(g.Group)
		}
		merged.Merge(g.Group)
		merged.NoInherit = merged.NoInherit || g.NoInherit
	}
	return merged
}

// list returns the crawler preset between whose marks the audience stands, or nil if it needs a
// group of its own. As in an edit, a crawler that two presets name goes to the one that is listed first.
func (a *audience) list(groups []Group) *edit.Preset {
	first := len(Presets())
	for _, i := range a.groups {
		if !groups[i].isList() {
			return nil
		}
		first = min(first, slices.Index(Presets(), groups[i].preset))
	}
	return Presets()[first]
}

// comments returns those on the audience's own lines. bodies holds each group's onBody.
func (a *audience) comments(groups []Group, bodies []lineComments) lineComments {
	var blocks []lineComments
	for _, i := range a.groups {
		blocks = append(blocks, groups[i].comments.onAgents(a.agents), bodies[i])
	}
	return joined(blocks...)
}

func (g Group) isList() bool { return g.preset != nil && g.preset.Kind == edit.CrawlerList }

// listsLast moves the groups of crawler presets to the end, so that the user's keep their order.
func listsLast(groups []Group) []Group {
	lists := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return !g.isList() })
	return append(slices.DeleteFunc(slices.Clone(groups), Group.isList), lists...)
}

func groupFor(agents []string, rules ...compose.Rule) Group {
	return Group{Group: edit.Group{Agents: agents, Rules: rules}}
}

func (l Layer) write(header, footer []string) (string, error) {
	var out strings.Builder
	block := func(lines []string) {
		if out.Len() > 0 && len(lines) > 0 {
			out.WriteByte('\n')
		}
		for _, line := range lines {
			out.WriteString(line + "\n")
		}
	}
	block(header)
	// A License line inside a group would apply to that group alone.
	block(l.recordComments.around(compose.Unique(slices.Clone(l.Records))))
	l.Groups = listsLast(l.Groups)
	bodies := make([]lineComments, len(l.Groups))
	for i, g := range l.Groups {
		bodies[i] = g.comments.onBody()
	}
	var shared edit.Group
	listed, excepted := map[*edit.Preset][]string{}, slices.Clone(l.LeftOut)
	for _, a := range audiences(l.Groups) {
		if p := a.list(l.Groups); p != nil {
			listed[p] = append(listed[p], a.agents...)
			continue
		}
		g := a.merge(l.Groups)
		if g.IsClosed() && slices.ContainsFunc(g.Rules, func(r compose.Rule) bool { return r.Allow && r.Pattern != "" }) {
			excepted = append(excepted, a.agents...) // The policy lets them in somewhere, so no mark may claim to shut them out.
		}
		if slices.Contains(g.Agents, match.Star) {
			shared = g.Group
		} else if !g.NoInherit {
			g.Group = g.Inheriting(shared)
		}
		if g.ReinforcedSize() > syntax.MaxSize {
			return "", fmt.Errorf("%w, as each parameter and file type is repeated in each folder that would outrank it", errFileTooLarge)
		}
		block(a.comments(l.Groups, bodies).around(g.Lines()))
		if out.Len() > syntax.MaxSize {
			return "", errFileTooLarge
		}
	}
	for _, p := range Presets() {
		if slices.ContainsFunc(l.Groups, func(g Group) bool { return g.isList() && g.preset == p }) {
			block(p.Marked(listed[p], excepted))
		}
	}
	var sitemaps []string
	for _, address := range l.Sitemaps {
		sitemaps = append(sitemaps, sitemapLine(address))
	}
	block(l.sitemapComments.around(compose.Unique(sitemaps)))
	block(footer)
	if out.Len() > syntax.MaxSize {
		return "", errFileTooLarge
	}
	return out.String(), nil
}
