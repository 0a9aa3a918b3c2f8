package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Switch is how a preset, an intention or inheritance stands in a file.
type Switch struct {
	On      bool   `json:"on"`      // the matcher proves that it holds
	Written bool   `json:"written"` // the file has its marks
	Note    string `json:"note"`    // what holds it where nothing is written, or what defeats it
	Lines   []int  `json:"lines"`   // those that the note is about

	Missing []string `json:"missing,omitempty"` // of a list of crawlers, those that an update would add
	LeftOut []string `json:"leftOut,omitempty"` // and those that its mark leaves out
}

const undecidedNote = "Whether this holds is undecided, as the rules have too many wildcards."

// IsUndecided reports whether the proof ran out of steps, so that the switch is neither on nor off.
func (s Switch) IsUndecided() bool { return s.Note == undecidedNote }

// Preset returns how a preset stands.
func (e *Editor) Preset(p *Preset) Switch {
	d, m := e.doc, presetMark(p)
	b := d.blockOf(p)
	written := b != nil
	if written {
		m = b.mark
	}
	letIn := func(agent string) bool { return d.directory().For(agent).Allowed("/") }
	if i := slices.IndexFunc(m.wish.Agents, letIn); !written && m.shutsOut() && i >= 0 {
		s := Switch{Lines: []int{}} // as for most presets in most files
		if !letIn(match.Star) {
			s.Note = fmt.Sprintf("The * group does not shut out %s.", m.wish.Agents[i])
		}
		return s
	}
	s := e.holds(m.wish.Agents, m.wish.Rules)
	if len(m.wish.Records) > 0 {
		s = d.holdsRecord(m.wish.Records[0])
	}
	s.Written, s.LeftOut = written, m.leftOut
	if written && m.listsCrawlers() {
		s.Missing = d.standing(b).Missing
	}
	switch {
	case written && s.On, !written && !s.On && len(m.wish.Records) == 0:
		s.Note, s.Lines = "", []int{}
	case s.On && len(s.Lines) > 0:
		s.Note = d.heldBy(s.Lines)
	}
	return s
}

// holds proves that some rules have their way for some crawlers, but where a longer one among
// them says otherwise. The lines are those that decide so, or else those in the way.
func (e *Editor) holds(agents []string, rules []compose.Rule) Switch {
	d := e.doc
	var held []int
	var losses []loss
	seen := map[*match.RuleSet][]loss{}
	for _, agent := range agents {
		m := d.directory().For(agent)
		found, known := seen[m.RuleSet]
		if !known {
			for _, r := range rules {
				found = append(found, e.losses(m, r, rules)...)
				held = append(held, m.Decide(strings.Trim(r.Pattern, "$")).Line)
			}
			seen[m.RuleSet] = found
		}
		for _, l := range found {
			l.agent = agent
			losses = append(losses, l)
		}
	}
	if len(losses) == 0 {
		return Switch{On: true, Lines: distinctLines(held)}
	}
	return d.defeatedBy(losses)
}

// loss is a URL on which a rule does not have its way. The URL is "" if that is undecided.
type loss struct {
	agent, url string
	match.Verdict
}

// losses finds the first few lines that defeat a rule.
func (e *Editor) losses(m *match.Matcher, r compose.Rule, among []compose.Rule) (losses []loss) {
	const most = 5
	claim := prove.Claim{Pattern: r.Pattern, Allowed: r.Allow}
	for _, other := range among {
		if outranks(other, r) {
			claim.Except = append(claim.Except, other.Pattern)
		}
	}
	// A rule for one file, such as /admin-ajax.php, is in no file type's way for the sake of admin-ajax.php.pdf.
	if strings.HasPrefix(r.Pattern, "/*") && m.HasAllow() {
		own := match.Patterns(m.Dialect, r.Pattern)
		for rival := range m.Rules() {
			if rival.Allows() != r.Allow && namesAFile(rival.Pattern) && own.Winner(rival.Pattern, nil).Line == 0 {
				claim.Except = append(claim.Except, rival.Pattern)
			}
		}
	}
	for range most {
		url, answer := e.budget.Refute(m.RuleSet, claim)
		if answer == prove.None {
			break
		}
		if answer == prove.Undecided {
			return append(losses, loss{})
		}
		v := m.Decide(url)
		if len(losses) > 0 && losses[len(losses)-1].Line == v.Line {
			break
		}
		losses = append(losses, loss{url: url, Verdict: v})
		if v.Line == 0 {
			break
		}
		claim.Except = append(claim.Except, e.doc.Line(v.Line).Value)
	}
	return losses
}

func namesAFile(pattern string) bool {
	return !strings.ContainsAny(pattern, "*?") && len(path.Ext(pattern)) > 1
}

// defeatedBy words the first loss, and lists the lines of the others.
func (d *document) defeatedBy(losses []loss) Switch {
	losses = slices.DeleteFunc(losses, func(l loss) bool { return l.url == "" })
	if len(losses) == 0 {
		return Switch{Note: undecidedNote, Lines: []int{}}
	}
	first := losses[0]
	var lines []int
	var agents []string
	for _, l := range losses {
		lines = append(lines, l.Line)
		if l.Line == first.Line && l.agent != match.Star {
			agents = append(agents, l.agent)
		}
	}
	state := prose.Short(first.url) + " closed"
	if first.Allowed {
		state = prose.Short(first.url) + " open"
	}
	if len(agents) > 0 {
		state += " to " + prose.List(compose.Unique(agents), 2)
	}
	s := Switch{Note: fmt.Sprintf("The file leaves %s, as a line is missing. Turn this off and on to write it again.", state), Lines: distinctLines(lines)}
	if first.Line > 0 {
		s.Note = fmt.Sprintf("Line %d (%s) keeps %s.", first.Line, prose.Short(first.Rule(d.File)), state)
	}
	if others := slices.DeleteFunc(slices.Clone(s.Lines), func(n int) bool { return n == first.Line }); len(others) > 0 {
		s.Note += fmt.Sprintf(" Also in the way: %s.", lineList(others))
	}
	return s
}

// heldBy says which preset, or which of the user's lines, keep a switch on.
func (d *document) heldBy(lines []int) string {
	for _, n := range lines {
		if b := d.writer(n); b != nil && b.preset != nil {
			return fmt.Sprintf("“%s” includes this, so it stays on while that is.", b.title)
		}
	}
	note := fmt.Sprintf("The file already does this, on %s.", lineList(lines))
	if all := d.directory().For(match.Star).Decide("/"); !all.Allowed && slices.Contains(lines, all.Line) {
		return note + fmt.Sprintf(" Line %d closes the site to every crawler without a group of its own.", all.Line)
	}
	return note + " To turn it off, change the file there."
}

// holdsRecord sees whether the * group says all that a record of labels, such as Content-Signal, does.
func (d *document) holdsRecord(record string) Switch {
	wanted := syntax.ParseLine(record)
	labels := func(value string) []string {
		return strings.Split(strings.ToLower(strings.Join(strings.Fields(value), "")), ",")
	}
	var holding, differing []int
	for _, i := range d.groupsFor(match.Star) {
		for n := d.groups[i].Start(); n < d.groups[i].End; n++ {
			switch {
			case !d.is(n, syntax.Extension) || subjectOf(usualForm(d.Line(n))) != subjectOf(record):
			case len(except(labels(wanted.Value), setOf(labels(d.value(n))))) == 0:
				holding = append(holding, n)
			default:
				differing = append(differing, n)
			}
		}
	}
	if len(differing) > 0 {
		n := differing[0]
		return Switch{Lines: differing, Note: fmt.Sprintf("Line %d (%s) is the file's own signal, and does not say %s: change it, or remove it.", n, prose.Short(d.Line(n).Record()), wanted.Value)}
	}
	return Switch{On: len(holding) > 0, Lines: distinctLines(holding)}
}

// inheritance returns how a group stands to the shared rules, or nil if they are nothing to it.
// It follows them if adding those that it lacks would change no verdict.
func (e *Editor) inheritance(i int) *Switch {
	d, b := e.doc, e.doc.copiesIn(i)
	rules := compose.RulesOn(d.File, d.groups[i].Rules)
	onlyCloses := len(rules) == 1 && rules[0].ClosesSite() // as most groups of a long file do
	if b == nil && (d.isShared(i) || onlyCloses) {
		return nil
	}
	g, shared := d.askedOf(i), d.saidTo(match.Star)
	if b != nil {
		shared = d.wishOf(b)
	} else if len(shared.body()) == 0 || g.IsClosed() && len(g.inheritance(shared).Rules) == 0 {
		return nil
	}
	s := &Switch{Written: b != nil, Lines: []int{}}
	held := slices.Concat(g.Rules, rules)
	url, answer := e.difference(held, except(g.Inheriting(shared).allRules(), setOf(held)))
	switch s.On = answer == prove.None; {
	case answer == prove.Undecided:
		s.Note = undecidedNote
	case !s.On && s.Written:
		s.Note = fmt.Sprintf("Some copies are missing, so the verdict on %s differs.", prose.Short(url))
		if d.sourceOf(b) == match.Star {
			s.Note += " Turn this off and on to write them again."
		}
	case !s.Written && len(shared.Rules) == 0: // only a delay or a signal is shared
		s.On = len(g.inheritance(shared).body()) == 0
		if s.On {
			return nil
		}
	case s.On && !s.Written:
		s.Note = "The file's own lines do so, and will not follow later changes."
	case b != nil && d.sourceOf(b) != match.Star:
		s.Note = fmt.Sprintf("It repeats the rules for %s, whose group it followed.", b.source)
	}
	return s
}

// difference searches for a URL whose verdict changes if more rules are added to those held.
func (e *Editor) difference(held, more []compose.Rule) (string, prove.Answer) {
	if len(more) == 0 {
		return "", prove.None
	}
	before, after := ruleSet(held), ruleSet(slices.Concat(held, more))
	outcome := prove.None
	for r := range after.Rules() {
		if r.Line <= 1+len(held) {
			continue
		}
		url, answer := e.budget.Decides(r, after, before, func(match.Rule) bool { return true })
		if answer == prove.Found {
			return url, answer
		}
		outcome = max(outcome, answer)
	}
	return "", outcome
}

// ruleSet compiles rules, the first as line 2.
func ruleSet(rules []compose.Rule) *match.RuleSet {
	f := syntax.Parse("User-agent: *\n" + strings.Join(compose.Lines(rules), "\n"))
	return match.New(f, match.Resolve(match.Star, match.RFC9309)).RuleSet
}

func distinctLines(lines []int) []int {
	lines = append([]int{}, lines...)
	slices.Sort(lines)
	return slices.DeleteFunc(slices.Compact(lines), func(n int) bool { return n == 0 })
}

func lineList(lines []int) string { return prose.Lines(lines, 4) }
