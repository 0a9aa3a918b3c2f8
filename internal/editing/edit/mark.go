package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Marks are stored data: every later release must read those of version 1.
//
//	# Block AI training (robotsmith v1: block-ai-training)
//	…
//	# End (robotsmith)
//
// A list of crawlers may leave some out: "block-ai except Google-Extended, CCBot".
// The words before the bracket are for people, and may be changed. A mark that is
// unknown, lacks its end or spans groups is a plain comment, and its lines are the user's.
const (
	markOpening = "(robotsmith v1: "
	markExcept  = " except "
	endMark     = "# End (robotsmith)"
)

// mark says why some lines are in a file: a preset's name, "shared", "shared Googlebot"
// or an intention such as "disallow filetype pdf".
type mark struct {
	name, title string

	preset  *Preset  // if it is a preset's
	leftOut []string // of a preset's crawlers
	source  string   // if it is for copies: the agent whose rules they are
	wish    Group    // what a preset or an intention asks
}

// lines returns the mark around a body.
func (m mark) lines(body ...string) []string {
	return slices.Concat([]string{fmt.Sprintf("# %s %s", m.title, m.bracket())}, body, []string{endMark})
}

func (m mark) bracket() string {
	if len(m.leftOut) == 0 {
		return markOpening + m.name + ")"
	}
	return markOpening + m.name + markExcept + strings.Join(m.leftOut, ", ") + ")"
}

// shutsOut reports whether the mark's lines are a group of their own, for the crawlers of a preset.
func (m mark) shutsOut() bool { return m.preset != nil && m.preset.Groups[0].Agents[0] != match.Star }

func (m mark) listsCrawlers() bool { return m.preset != nil && m.preset.Kind == CrawlerList }

func (m mark) isPlatform() bool { return m.preset != nil && m.preset.Kind == Platform }

func (m mark) isIntent() bool { return m.preset == nil && m.source == "" }

func presetMark(p *Preset, leftOut ...string) mark {
	wish := Group{Agents: p.AgentsWithout(leftOut)}
	for _, g := range p.Groups {
		wish.Merge(g)
	}
	return mark{name: p.Name, title: p.Title, preset: p, leftOut: leftOut, wish: wish}
}

func sharedMark(source string) mark {
	if source == match.Star {
		return mark{name: "shared", title: "As for all crawlers", source: source}
	}
	return mark{name: "shared " + source, title: "As for " + source, source: source}
}

// intentMark returns the mark for a file type or a parameter.
func intentMark(allow bool, kind, value string) (mark, error) {
	var m mark
	if err := m.wish.Add(allow, kind, value); err != nil {
		return m, err
	}
	verb, word := "disallow", "Block"
	if allow {
		verb, word = "allow", "Allow"
	}
	value = compose.Escape(strings.TrimSpace(value))
	if kind == compose.FileType {
		value = strings.TrimLeft(value, "*.")
		m.title = word + " files of type " + value
	} else {
		value = strings.TrimLeft(value, "?&")
		m.title = word + " the parameter " + value
	}
	m.name = verb + " " + kind + " " + value
	return m, nil
}

// readMark reads a comment line as an opening mark.
func readMark(comment string, presets []*Preset) (mark, bool) {
	_, name, _ := strings.Cut(comment, markOpening)
	name, closed := strings.CutSuffix(name, ")")
	words := strings.Fields(name)
	switch {
	case !closed || len(words) == 0:
		return mark{}, false
	case name == "shared":
		return sharedMark(match.Star), true
	case len(words) == 2 && words[0] == "shared":
		return sharedMark(words[1]), true
	case len(words) == 3 && (words[0] == "allow" || words[0] == "disallow") && holdsEverywhere(words[1]):
		m, err := intentMark(words[0] == "allow", words[1], words[2])
		return m, err == nil
	}
	name, list, _ := strings.Cut(name, markExcept)
	var leftOut []string
	for token := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		leftOut = append(leftOut, strings.TrimSpace(token))
	}
	for _, p := range presets {
		if p.Name == name && p.Kind != WholeSite && (p.Kind == CrawlerList || list == "") {
			return presetMark(p, leftOut...), true
		}
	}
	return mark{}, false
}

// WithoutMark returns a comment without what makes it a mark, or "" for an end mark. Whatever
// reorders lines must drop the marks, or they would come to claim lines that are the user's own.
func WithoutMark(comment string) string {
	words, _, isOpening := strings.Cut(comment, markOpening)
	switch text := strings.TrimSpace(comment); {
	case text == endMark:
		return ""
	case isOpening && strings.HasSuffix(text, ")"):
		return words
	}
	return comment
}

// markText returns a line that is a mark of any version without the space around it, and "" for any other line.
func markText(f *syntax.File, n int) string {
	if kind, _ := f.Read(n, syntax.Standard); kind != syntax.Empty || !strings.Contains(f.Text(n), "(robotsmith") {
		return ""
	}
	return strings.TrimSpace(f.Text(n))
}

// block is a pair of marks and the lines between them.
type block struct {
	mark
	first, last int            // the lines of the marks
	group       int            // the index of its group, or -1 for a preset that has no crawler left to name
	lines       map[string]int // the first line that holds each record, in the usual layout

	before *block            // the same block before the edit, if there was one
	could  func(string) bool // whether the mark may stand for a record, whatever the user's own lines are
	due    []string          // the records that it stands for in this file
	kept   []string          // those of them that the user has not taken out
}

// findBlocks returns the sound pairs of marks.
func (d *document) findBlocks() (blocks []*block) {
	if !strings.Contains(d.String(), markOpening) {
		return nil
	}
	var opened *block
	for n := 1; n <= d.Len(); n++ {
		text := markText(d.File, n)
		if text == "" {
			continue
		}
		if text == endMark && opened != nil {
			opened.last = n
			if d.place(opened) {
				blocks = append(blocks, opened)
			}
		}
		opened = nil
		if m, ok := readMark(text, d.presets); ok {
			opened = &block{mark: m, first: n, lines: map[string]int{}}
		}
	}
	return blocks
}

// place reads a block's lines and finds its group. It reports whether the block is where its mark can be.
func (d *document) place(b *block) bool {
	var groups []int
	namesAgents := false
	for n := b.first + 1; n < b.last; n++ {
		l := d.Line(n)
		if record := usualForm(l); record != "" && l.Comment == "" && b.lines[record] == 0 {
			b.lines[record] = n
		}
		if l.Kind == syntax.Agent || l.Kind.IsRule() {
			groups = append(groups, syntax.GroupOf(d.groups, n))
			namesAgents = namesAgents || l.Kind == syntax.Agent
		}
	}
	switch {
	case namesAgents:
		b.group = groups[0]
		return b.preset != nil && len(slices.Compact(groups)) == 1
	case b.shutsOut():
		b.group = -1
		return len(groups) == 0
	}
	b.group = syntax.GroupOf(d.groups, b.first)
	return b.group >= 0 && b.first > lastAgent(d.groups[b.group])
}

// usualForm returns a line's record as robotsmith writes it, or "" if it holds none.
func usualForm(l syntax.Line) string {
	if l.Kind <= syntax.Unknown {
		return ""
	}
	return syntax.Record(syntax.LookupDirective(l.Key).Key, l.Value)
}

func lastAgent(g syntax.Group) int { return g.Agents[len(g.Agents)-1] }
