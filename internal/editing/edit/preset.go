package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Preset is a named set of groups, all for the same crawlers.
type Preset struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Kind   string  `json:"kind"` // WholeSite, Platform, CrawlerList, or "option" for a signal that is not yet standard
	About  string  `json:"about"`
	Where  string  `json:"where"` // the file goes, on a platform
	Groups []Group `json:"-"`

	TradeOffs []TradeOff `json:"tradeOffs"`
}

// TradeOff is what else a site loses by shutting out one of a preset's crawlers.
type TradeOff struct {
	Crawler string `json:"crawler"`
	Effect  string `json:"effect"` // such as "may stop link previews on TikTok"
}

// Member returns the preset's spelling of one of the crawlers that it lists, and "" for any other name.
func (p *Preset) Member(name string) string {
	for _, agent := range p.Groups[0].Agents {
		if p.Kind == CrawlerList && strings.EqualFold(agent, name) {
			return agent
		}
	}
	return ""
}

// Lists reports whether the preset lists a crawler, or any of a purpose such as "@ai-user".
func (p *Preset) Lists(name string) bool {
	return len(p.AgentsWithout([]string{name})) < len(p.Groups[0].Agents)
}

// AgentsWithout returns the preset's crawlers, but for those of its list that are left out, by name or by purpose.
func (p *Preset) AgentsWithout(leftOut []string) []string {
	out := map[string]bool{}
	for _, name := range leftOut {
		out[p.Member(name)] = true
		for _, c := range crawler.Members(name) {
			out[p.Member(c.Token)] = true
		}
	}
	return except(p.Groups[0].Agents, out)
}

// Marked returns a crawler preset's group for some of its crawlers, between the marks that an
// update needs. The opening mark names those of leftOut that the preset lists.
func (p *Preset) Marked(agents, leftOut []string) []string {
	var names []string
	for _, name := range leftOut {
		if p.Lists(name) {
			names = append(names, cmp.Or(p.Member(name), name))
		}
	}
	slices.Sort(names)
	m := presetMark(p, slices.Compact(names)...)
	if len(agents) == 0 {
		return m.lines()
	}
	return m.lines(append(agentLines(agents), m.wish.body()...)...)
}

// The kinds of preset that are treated apart.
const (
	WholeSite   = "site"     // opens or closes everything
	Platform    = "platform" // a site has one at a time
	CrawlerList = "crawlers" // shuts out a list from the catalogue
)

func (d *document) blockOf(p *Preset) *block {
	return firstBlock(d.blocks, func(b *block) bool { return b.preset == p })
}

// AddPreset writes a preset, in the place of any other platform's, and says what keeps it from holding.
// A crawler that another list leaves out stays left out.
func (e *Editor) AddPreset(p *Preset) {
	var leftOut []string
	for _, b := range e.doc.blocks {
		leftOut = append(leftOut, slices.DeleteFunc(slices.Clone(b.leftOut), func(name string) bool { return !p.Lists(name) })...)
	}
	m := presetMark(p, compose.Unique(leftOut)...)
	if p.Kind == Platform {
		e.removeBlocks(func(b *block) bool { return b.isPlatform() && b.preset != p })
	}
	shared := e.doc.groupsFor(match.Star)
	switch {
	case len(m.wish.body()) == 0:
	case e.doc.blockOf(p) != nil:
		e.refill(e.doc.blockOf(p))
	case p.Kind == WholeSite:
		e.addPlainRules(e.groupFor(match.Star), m.wish.Rules)
	case m.shutsOut():
		e.addGroup(m.lines())
	case len(shared) == 0:
		e.addGroup(m.lines("User-agent: *", emptyRule))
	default:
		e.addBlock(shared[0], m)
	}
	if s := e.Preset(p); !s.On {
		e.say(s.Note)
	}
}

// RemovePreset takes out the lines that a preset wrote, and says so if others still hold it.
func (e *Editor) RemovePreset(p *Preset) {
	e.removeBlocks(func(b *block) bool { return b.preset == p })
	if s := e.Preset(p); s.On {
		e.say(s.Note)
	}
}

// RemovePlatform takes out the lines that any platform wrote.
func (e *Editor) RemovePlatform() { e.removeBlocks((*block).isPlatform) }

func (e *Editor) removeBlocks(unwanted func(*block) bool) {
	for slices.ContainsFunc(e.doc.blocks, unwanted) {
		e.erase(firstBlock(e.doc.blocks, unwanted))
	}
}
