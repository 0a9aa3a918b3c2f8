package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Standing is how the marked lines of a crawler preset stand to this release's catalogue.
// A mark does not say which crawlers it once had, so a deleted line counts as missing.
type Standing struct {
	Preset  *Preset
	Line    int      // of its opening mark
	End     int      // the line of its closing mark
	IsPlain bool     // its group holds nothing of the user's: no line, and no comment
	Missing []string // the crawlers that an update adds
	LeftOut []string // those that the mark, or a # before their line, leaves out
	Named   []string // those that it does not add, as the user gives them a group
	Others  []string // names between the marks that it does not ask for; they stay, as their lines may be the user's
}

// Standings describes each marked crawler preset, and lists the lines that name one but are no sound mark.
func (e *Editor) Standings() (standings []Standing, unsound []int) {
	d := e.doc
	for _, b := range d.blocks {
		if b.listsCrawlers() {
			standings = append(standings, d.standing(b))
		}
	}
	for n := 1; n <= d.Len(); n++ {
		_, name, _ := strings.Cut(markText(d.File, n), "(robotsmith v")
		namesOne := slices.ContainsFunc(d.presets, func(p *Preset) bool { return p.Kind == CrawlerList && strings.Contains(name, p.Name) })
		if namesOne && d.blockAround(n) == nil {
			unsound = append(unsound, n)
		}
	}
	return standings, unsound
}

func (d *document) standing(b *block) Standing {
	s := Standing{Preset: b.preset, Line: b.first, End: b.last, IsPlain: d.isPlain(b), LeftOut: slices.Clone(b.leftOut)}
	seen := map[string]bool{}
	for n := b.first + 1; n < b.last; n++ {
		l := syntax.ParseLine(strings.TrimLeft(d.Text(n), "# \t"))
		if l.Kind != syntax.Agent {
			continue
		}
		seen[strings.ToLower(l.Value)] = true
		switch token := b.preset.Member(l.Value); {
		case d.is(n, syntax.Agent) && !slices.Contains(b.wish.Agents, token):
			s.Others = append(s.Others, l.Value)
			s.LeftOut = slices.DeleteFunc(s.LeftOut, func(name string) bool { return strings.EqualFold(name, token) })
		case !d.is(n, syntax.Agent) && token != "" && !slices.Contains(s.LeftOut, token):
			s.LeftOut = append(s.LeftOut, token)
		}
	}
	due := setOf(b.due)
	for i, line := range agentLines(b.wish.Agents) {
		switch agent := b.wish.Agents[i]; {
		case !due[line] || seen[strings.ToLower(agent)]:
		case len(d.groupsFor(agent)) > 0:
			s.Named = append(s.Named, agent)
		default:
			s.Missing = append(s.Missing, agent)
		}
	}
	return s
}

// Holds proves that a marked preset shuts out all its crawlers, but for those that are left out.
func (e *Editor) Holds(s Standing) Switch {
	return e.holds(s.Preset.AgentsWithout(s.LeftOut), s.Preset.Groups[0].Rules)
}

// isPlain reports whether a preset wrote all that stands between its marks, and all of its group.
func (d *document) isPlain(b *block) bool {
	first, last := b.first, b.last
	if b.group >= 0 {
		first, last = min(first, d.groups[b.group].Start()), max(last, d.groups[b.group].End-1)
	}
	return !slices.ContainsFunc(lineRange(first, last), func(n int) bool {
		isWithin := b.first < n && n < b.last
		return !d.written[n] && (isWithin || d.is(n, syntax.Agent) || isInGroup(d.Line(n)))
	})
}

// Update adds the missing crawlers to each marked preset. A rule that the user has changed there stays so.
func (e *Editor) Update() {
	for i := 0; i < len(e.doc.blocks); i++ {
		b := e.doc.blocks[i]
		if !b.listsCrawlers() {
			continue
		}
		added := agentLines(e.doc.standing(b).Missing)
		if len(added) == 0 {
			continue
		}
		if b.group < 0 {
			added = append(added, b.wish.body()...)
		}
		b.due = except(b.due, setOf(added)) // A line that the earlier plan lacks is written; one that it had counts as deleted by the user.
		e.change(b.first)
	}
}

// LeaveOut takes a crawler out of those marked presets that name it. It notes that in the marks, so that no update puts it back.
func (e *Editor) LeaveOut(name string, presets ...*Preset) error {
	for _, p := range presets {
		if p.Lists(name) {
			spelling := cmp.Or(p.Member(name), name)
			if err := e.setLeftOut(p, spelling, spelling); err != nil {
				return err
			}
		}
	}
	if v := e.doc.directory().For(name).Decide("/"); !v.Allowed {
		e.say(fmt.Sprintf("Line %d still shuts out %s.", v.Line, name))
	}
	return nil
}

// TakeIn undoes LeaveOut.
func (e *Editor) TakeIn(name string, p *Preset) error { return e.setLeftOut(p, name) }

// setLeftOut rewrites a preset's mark, with some crawlers in the place of one among those that are left out.
func (e *Editor) setLeftOut(p *Preset, old string, names ...string) error {
	b := e.doc.blockOf(p)
	if b == nil || !b.listsCrawlers() {
		return ErrStale
	}
	others := slices.DeleteFunc(slices.Clone(b.leftOut), func(other string) bool { return strings.EqualFold(other, old) })
	words, _, _ := strings.Cut(e.doc.Text(b.first), markOpening)
	e.change(b.first, syntax.Replace(b.first, words+presetMark(p, append(others, names...)...).bracket()))
	return nil
}
