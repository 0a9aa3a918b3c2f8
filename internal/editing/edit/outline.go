package edit

import (
	"slices"
)

// Outline is one group, with the lines that are the user's to edit apart from those that follow from something else.
type Outline struct {
	Title       string // of the preset that wrote the group, or ""
	Agents      []int
	Rules       []int // without copies, and without the rules of file types and parameters
	PresetRules []int // those of them that a preset wrote
	Delay       int   // the line of its own delay, or 0
	SharedDelay int   // the line of an inherited one, or 0
	Intents     []Intent
	Inherit     *Switch // nil where there is nothing to inherit
}

// Intent is a file type or a parameter that a group blocks or allows.
type Intent struct {
	Line  int    `json:"line"` // of its opening mark
	Title string `json:"title"`
	Allow bool   `json:"allow"`
	Switch
}

// Outlines describes the file's groups.
func (e *Editor) Outlines() []Outline {
	d := e.doc
	outlines := make([]Outline, len(d.groups))
	for i, g := range d.groups {
		o := Outline{Agents: g.Agents, Intents: []Intent{}, Inherit: e.inheritance(i)}
		o.Rules = slices.DeleteFunc(slices.Clone(g.Rules), func(n int) bool {
			b := d.writer(n)
			return b != nil && b.preset == nil
		})
		o.PresetRules = slices.DeleteFunc(slices.Clone(o.Rules), func(n int) bool { return d.writer(n) == nil })
		own, copies := d.delays(i)
		o.Delay, o.SharedDelay = append(own, 0)[0], append(copies, 0)[0]
		for _, b := range d.inGroup[i] {
			if b.shutsOut() {
				o.Title = b.title
			}
			if !b.isIntent() {
				continue
			}
			s := e.holds(d.namesOf(i), b.wish.Rules)
			if s.Written = true; s.On {
				s.Lines = []int{}
			}
			o.Intents = append(o.Intents, Intent{b.first, b.title, b.wish.Rules[0].Allow, s})
		}
		outlines[i] = o
	}
	return outlines
}

// Defeated returns why each marked preset or intention that does not hold does not, by its title.
func (e *Editor) Defeated() map[string]string {
	notes := map[string]string{}
	for _, b := range e.doc.blocks {
		var s Switch
		switch {
		case b.preset != nil:
			s = e.Preset(b.preset)
		case b.isIntent():
			s = e.holds(e.doc.namesOf(b.group), b.wish.Rules)
		}
		if !s.On && s.Note != "" {
			notes[b.title] = s.Note
		}
	}
	return notes
}

// HasMarks reports whether any lines follow from others.
func (e *Editor) HasMarks() bool { return len(e.doc.blocks) > 0 }

// Platform returns the platform whose marks the file holds, or nil.
func (e *Editor) Platform() *Preset {
	if b := firstBlock(e.doc.blocks, (*block).isPlatform); b != nil {
		return b.preset
	}
	return nil
}
