package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// plan works out what is due in each block. That depends only on the marks and on the
// user's own lines, never on the order in which they came.
type plan struct {
	written map[int]bool     // the lines that blocks wrote
	shutOut map[string]bool  // the crawlers that a preset's group closes, in lower case
	own     map[int]Group    // memo of ownLines
	asked   map[int]Group    // memo of askedOf
	said    map[string]Group // memo of saidTo
}

func (d *document) planBlocks() {
	d.plan = plan{map[int]bool{}, map[string]bool{}, map[int]Group{}, map[int]Group{}, map[string]Group{}}
	// A crawler that two presets name goes to the one that is listed first.
	for _, p := range d.presets {
		for _, b := range d.blocks {
			if b.preset == p && b.shutsOut() {
				d.planShutOut(b)
			}
		}
	}
	for _, b := range d.blocks {
		if !b.shutsOut() {
			d.askedOf(b.group)
		}
	}
	for _, b := range d.blocks {
		b.kept = except(b.due, b.takenOut(b.due))
		for _, record := range b.kept {
			d.written[b.lines[record]] = true
		}
	}
}

// takenOut returns the records that the user has deleted or changed. They stay out.
func (b *block) takenOut(due []string) map[string]bool {
	if b.before != nil {
		due = b.before.due
	}
	out := map[string]bool{}
	for _, record := range due {
		if b.lines[record] == 0 {
			out[record] = true
		}
	}
	return out
}

// planShutOut names the preset's crawlers, but for those that are closed already, and
// those that the user opens outright, for which one more line would change nothing.
func (d *document) planShutOut(b *block) {
	d.claim(b)
	var agents []string
	for _, agent := range b.wish.Agents {
		var own Group
		for _, i := range d.groupsFor(agent) {
			own.Merge(d.ownLines(i))
		}
		opened := slices.ContainsFunc(own.Rules, func(r compose.Rule) bool { return r.Allow && r.CoversSite() })
		if opened {
			d.shutOut[strings.ToLower(agent)] = true // it inherits as in a policy, which writes the line
		}
		if !d.shutOut[strings.ToLower(agent)] && !own.IsClosed() {
			agents = append(agents, agent)
		}
	}
	if len(agents) == 0 {
		return
	}
	b.due = append(agentLines(agents), b.wish.body()...)
	out := b.takenOut(b.due)
	for i, agent := range agents {
		if !out[b.due[i]] && !out[b.due[len(agents)]] {
			d.shutOut[strings.ToLower(agent)] = true
		}
	}
}

// claim sets b.could.
func (d *document) claim(b *block) {
	if b.could != nil {
		return
	}
	b.could = func(string) bool { return false } // ends a circle of groups that follow one another
	wish := d.wishOf(b)
	records := setOf(wish.body())
	if b.shutsOut() {
		records = setOf(append(agentLines(wish.Agents), wish.body()...))
	}
	b.could = func(record string) bool {
		return records[record] || slices.ContainsFunc(wish.everywhere, func(r compose.Rule) bool {
			return strings.HasSuffix(record, r.Pattern) && strings.HasPrefix(record, "Allow") == r.Allow
		})
	}
}

// wishOf returns what a block stands for: its preset or intention, or all that another group says.
func (d *document) wishOf(b *block) Group {
	if b.source == "" {
		return b.wish
	}
	if slices.Contains(d.groupsFor(d.sourceOf(b)), b.group) {
		return Group{}
	}
	return d.saidTo(d.sourceOf(b))
}

// sourceOf returns whose rules a block copies. Once their group is gone, its followers fall back on *.
func (d *document) sourceOf(b *block) string {
	if len(d.groupsFor(b.source)) == 0 {
		return match.Star
	}
	return b.source
}

// saidTo returns all that the groups for one name ask.
func (d *document) saidTo(name string) Group {
	said, known := d.said[name]
	if known {
		return said
	}
	d.said[name] = said
	for _, i := range d.groupsFor(name) {
		said.join(d.askedOf(i))
		if name == match.Star {
			break // that was all of them
		}
	}
	d.said[name] = said
	return said
}

// join adds a later group of the same file, where the first delay counts.
func (g *Group) join(later Group) {
	later.Delay = cmp.Or(g.Delay, later.Delay)
	g.Merge(later)
}

// ownLines returns what the user's own lines in a group say.
func (d *document) ownLines(i int) Group {
	own, known := d.own[i]
	if known {
		return own
	}
	marked := map[int]bool{}
	for _, b := range d.inGroup[i] {
		d.claim(b)
		// A repeat counts too: it may be a line of the user's that is only half typed.
		for n := b.first + 1; n < b.last; n++ {
			l := d.Line(n)
			marked[n] = l.Comment == "" && cmp.Or(b.before, b).could(usualForm(l))
		}
	}
	for n := d.groups[i].Start(); n < d.groups[i].End; n++ {
		switch kind, value := d.Read(n, syntax.Standard); {
		case marked[n] || value == "":
		case kind.IsRule():
			own.Rules = append(own.Rules, compose.Rule{Allow: kind == syntax.Allow, Pattern: value})
		case kind == syntax.CrawlDelay:
			own.Delay = cmp.Or(own.Delay, value)
		case kind == syntax.Extension && isInGroup(d.Line(n)):
			own.Records = append(own.Records, usualForm(d.Line(n)))
		}
	}
	d.own[i] = own
	return own
}

// mostParts is how many groups for one named crawler are merged for each of them. A file with
// more is generated and repeats itself, and the time would grow with the square.
const mostParts = 50

// given returns what a group's crawlers are told apart from its own blocks: the user's
// lines in every group that names them all, and a preset that shuts them all out.
func (d *document) given(i int) Group {
	g := Group{Agents: d.namesOf(i)}
	if d.isShared(i) {
		g.Agents = []string{match.Star}
	}
	g.join(d.ownLines(i))
	if len(g.Agents) == 0 {
		return g
	}
	parts := d.groupsFor(g.Agents[0])
	if len(parts) > mostParts && !d.isShared(i) {
		parts = nil
	}
	for _, other := range parts {
		lacks := func(name string) bool { return !slices.Contains(d.groupsFor(name), other) }
		if other != i && !slices.ContainsFunc(g.Agents, lacks) {
			g.join(d.ownLines(other))
		}
	}
	if !slices.ContainsFunc(g.Agents, func(name string) bool { return !d.shutOut[strings.ToLower(name)] }) {
		g.Rules = append(g.Rules, compose.Rule{Pattern: "/"})
	}
	return g
}

// askedOf plans a group's blocks, and returns all that is asked of its crawlers. As in a
// policy, presets and intentions come first, then what is inherited, then reinforcements.
func (d *document) askedOf(i int) Group {
	parts := []int{i}
	if d.isShared(i) {
		parts = d.groupsFor(match.Star) // which are one group to crawlers
	}
	g, known := d.asked[parts[0]]
	if known {
		return g
	}
	d.asked[parts[0]] = g
	g = d.given(parts[0])
	blocks := d.blocksToPlan(parts)
	added := make([]Group, len(blocks))
	for j, b := range blocks {
		due := g.Lacking(b.wish)
		if b.source != "" {
			due = g.inheritance(d.wishOf(b))
		}
		b.due = due.body()
		added[j] = due.without(b.takenOut(b.due))
		g.join(added[j])
	}
	held := setOf(g.Rules)
	for j, b := range blocks {
		for _, r := range g.reinforcements(added[j].everywhere) {
			if !held[r] {
				held[r] = true
				b.due = append(b.due, r.String())
			}
		}
	}
	d.asked[parts[0]] = g
	return g
}

// blocksToPlan returns the blocks that add to some groups, with the copies last.
func (d *document) blocksToPlan(groups []int) []*block {
	var wishes, copies []*block
	for _, i := range groups {
		for _, b := range d.inGroup[i] {
			if b.source != "" {
				copies = append(copies, b)
			} else if !b.shutsOut() {
				wishes = append(wishes, b)
			}
		}
	}
	return append(wishes, copies...)
}

// Lacking returns the part of a wish that the group does not hold. Its own record on the same subject stands.
func (g Group) Lacking(wish Group) Group {
	wish.Rules = except(wish.Rules, setOf(g.Rules))
	wish.Records = slices.DeleteFunc(slices.Clone(wish.Records), func(record string) bool {
		return slices.ContainsFunc(g.Records, func(own string) bool { return subjectOf(own) == subjectOf(record) })
	})
	return wish
}

// subjectOf returns a record's key, with the path if the record is only about one.
func subjectOf(record string) string {
	l := syntax.ParseLine(record)
	if strings.HasPrefix(l.Value, "/") {
		return l.Key + " " + strings.Fields(l.Value)[0]
	}
	return l.Key
}
