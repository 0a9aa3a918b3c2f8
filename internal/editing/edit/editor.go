// Package edit is the one implementation of presets, intentions and inheritance. The
// generator writes its groups into an empty file, and an Editor applies them to the user's.
//
// Every edit keeps these laws, which laws_test.go in package form holds it to:
//
//  1. It does what its words say, or names the line in the way.
//  2. It does nothing else.
//  3. It takes away only what it wrote, or the line that the user pointed at.
//  4. A switch shows what the matcher proves.
//  5. The order of edits does not change the verdicts.
//
// Lines that follow from something else stand between marks (mark.go). What is due
// there is worked out from the user's own lines (plan.go), before and after each
// edit, and the difference is written (step.go).
package edit

import (
	"errors"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// ErrStale is the refusal of an edit whose line is not what the caller took it for.
var ErrStale = errors.New("the file has changed since: try again")

// Editor makes a series of edits to a file. Its methods take lines of the file as it is by then.
type Editor struct {
	Line int    // the line that the last edit wrote or changed, or 0
	Note string // what the user should know of the edits so far, or ""

	doc     *document
	budget  *prove.Budget
	origins []int // for each line, the one that it was at the start, or 0
}

// New starts to edit a file, whose marks may name any of the presets.
func New(f *syntax.File, presets []*Preset, budget *prove.Budget) *Editor {
	e := &Editor{doc: open(f, presets, nil), budget: budget, origins: make([]int, f.Len())}
	for i := range e.origins {
		e.origins[i] = i + 1
	}
	return e
}

// Using shares the matchers that the caller has for the file as it is now.
func (e *Editor) Using(dir *match.Directory) *Editor {
	e.doc.dir = dir
	return e
}

// File returns the file as it is now.
func (e *Editor) File() *syntax.File { return e.doc.File }

// Origins returns, for each line, the one that it was at the start, or 0 for a new line.
func (e *Editor) Origins() []int { return e.origins }

// Replace puts another file in the place of this one.
func (e *Editor) Replace(f *syntax.File) {
	e.doc, e.origins, e.Line = open(f, e.doc.presets, nil), make([]int, f.Len()), 0
}

// Apply makes edits that were worked out elsewhere, as a finding's fix is.
func (e *Editor) Apply(edits ...syntax.Edit) { e.change(0, edits...) }

// KeepInStep brings the marked lines up to date with what was typed since the file was before.
func (e *Editor) KeepInStep(before *syntax.File) {
	if len(e.doc.blocks) > 0 {
		e.follow(open(before, e.doc.presets, nil), e.doc.File)
	}
}

// change makes edits, and whatever follows from them. line becomes e.Line, and counts as after the edits.
func (e *Editor) change(line int, edits ...syntax.Edit) {
	f := e.write(e.doc.File, edits)
	e.Line = line
	e.follow(e.doc, f)
}

// follow takes f as the file, and writes what its marked lines lack since the document before.
// Marks are then read afresh, so that the next edit is measured from the lines as they stand.
func (e *Editor) follow(before *document, f *syntax.File) {
	if e.doc = open(f, before.presets, before); !e.HasMarks() {
		return
	}
	if edits := e.doc.steps(); len(edits) > 0 {
		f = e.write(f, edits)
	}
	e.doc = open(f, before.presets, nil)
}

// write applies edits, and follows each line through them. A replaced line lives on in the first that replaces it.
func (e *Editor) write(f *syntax.File, edits []syntax.Edit) *syntax.File {
	var sources []int // for each new line, its number in f, or 0
	at := 1
	keepUpTo := func(end int) {
		for ; at < end; at++ {
			sources = append(sources, at)
		}
	}
	for _, edit := range f.InOrder(edits) {
		keepUpTo(edit.Line)
		inserted := make([]int, len(edit.Insert))
		if edit.Remove == 1 && len(inserted) > 0 {
			inserted[0] = edit.Line
		}
		sources, at = append(sources, inserted...), at+edit.Remove
	}
	keepUpTo(f.Len() + 1)
	edited := endingAs(f, f.Apply(edits...))
	e.renumber(sources[:min(len(sources), edited.Len())])
	return edited
}

// renumber takes, for each line of a new text, its number in the last one, or 0.
func (e *Editor) renumber(sources []int) {
	if e.Line > 0 {
		e.Line = slices.Index(sources, e.Line) + 1
	}
	origins := make([]int, len(sources))
	for i, n := range sources {
		if n > 0 {
			origins[i] = e.origins[n-1]
		}
	}
	e.origins = origins
}

// endingAs takes the last line end off edited if f had none, so that adding lines
// and removing them again gives the same bytes.
func endingAs(f, edited *syntax.File) *syntax.File {
	withoutEnd := func(f *syntax.File) string {
		return strings.TrimSuffix(strings.TrimSuffix(f.String(), "\n"), "\r")
	}
	if f.Len() == 0 || withoutEnd(f) != f.String() || withoutEnd(edited) == edited.String() {
		return edited
	}
	return syntax.Parse(withoutEnd(edited))
}

// say adds a sentence to the note.
func (e *Editor) say(sentence string) { e.Note = strings.TrimSpace(e.Note + " " + sentence) }
