package lint

import (
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/gate"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Fix is an edit that should mend a finding, and what it claims to do. Nothing here has tried
// it: package fix makes it on a copy and holds it to those claims.
type Fix struct {
	Title   string `json:"title"`
	Certain bool   `json:"certain"` // the author can have meant nothing else

	Edits    []syntax.Edit `json:"-"`
	Inherits int           `json:"-"` // a line, above the edits, whose group then gets marked copies of the shared rules; or 0

	Claims         []gate.Claim `json:"-"` // none if no verdict is to change
	ChangesRecords bool         `json:"-"` // sitemaps, delays and signals may change too

	effect effect
}

// effect is the kind of claim that a fix makes.
type effect uint8

const (
	respells effect = iota // crawlers read the line as it was meant, which changes only what it speaks of
	keeps                  // no verdict changes
	opens                  // the finding's example opens, and nothing closes
	closes                 // the finding's example closes, and nothing opens
)

func (f *Finding) offer(e effect, title string, edits ...syntax.Edit) *Finding {
	f.Fix = &Fix{Title: title, Edits: edits, effect: e}
	return f
}

// rewrite offers to put other lines in the place of the finding's.
func (f *Finding) rewrite(lines ...string) *Finding {
	return f.offer(respells, "Write "+recordsOf(lines), syntax.Replace(f.Line, lines...))
}

func recordsOf(lines []string) string {
	records := make([]string, len(lines))
	for i, line := range lines {
		records[i] = prose.Short(syntax.ParseLine(line).Record())
	}
	return prose.List(records, 3)
}

// which says what the fix that was just offered does.
func (f *Finding) which(e effect) { f.Fix.effect = e }

// certainIf lets --fix apply the fix that was just offered.
func (f *Finding) certainIf(certain bool) { f.Fix.Certain = certain }

// withhold takes the finding's fix back, and says why.
func (f *Finding) withhold(reason string) {
	f.Fix = nil
	f.Message += " (No automatic fix: it would " + reason + ".)"
}

// removal returns the edits that take rules out and keep their comments. A group
// that would have no rule left, in either dialect, keeps an empty one to end with.
func (p *pass) removal(lines ...int) []syntax.Edit {
	edits := make([]syntax.Edit, len(lines))
	for i, n := range lines {
		if empties(p.groups, n, lines) || empties(p.googleGroups, n, lines) {
			edits[i] = p.file.RemoveLastRule(n)
		} else {
			edits[i] = p.file.Remove(n)
		}
	}
	return edits
}

// empties reports whether n is the first rule of a group whose rules all go.
func empties(groups []syntax.Group, n int, gone []int) bool {
	g := syntax.GroupOf(groups, n)
	if g < 0 {
		return false
	}
	rules := groups[g].Rules
	return len(rules) > 0 && rules[0] == n && !slices.ContainsFunc(rules, func(rule int) bool { return !slices.Contains(gone, rule) })
}

// mendHidden makes the fix of an error also mend the mistakes that the error hides on its line.
// passes are those of the line checks.
func mendHidden(f *Finding, passes []*pass) {
	const mostSteps = 4
	if f.Severity != Error || f.Fix.effect != respells {
		return
	}
	edit := &f.Fix.Edits[0]
	first := edit.Insert
	for range mostSteps {
		var lines []string
		for _, text := range edit.Insert {
			if next := firstFix(text, passes); next != nil && next.effect == respells {
				lines = append(lines, next.Edits[0].Insert...)
				f.Fix.Certain = f.Fix.Certain && next.Certain
			} else {
				lines = append(lines, text)
			}
		}
		if slices.Equal(lines, edit.Insert) {
			break
		}
		edit.Insert = lines
	}
	if slices.Equal(first, edit.Insert) {
		return
	}
	f.Fix.Title = "Write " + recordsOf(edit.Insert)
	if advice, ok := strings.CutSuffix(f.Message, recordsOf(first)); ok {
		f.Message = advice + recordsOf(edit.Insert)
	}
}

// firstFix returns the fix for the first warning or error of a line that is not in the file, or nil.
func firstFix(text string, passes []*pass) *Fix {
	l := syntax.ParseLine(text)
	for _, p := range passes {
		l.Number = p.file.Len() + 1
		found := p.on(l)
		if i := slices.IndexFunc(found, func(f Finding) bool { return f.Severity > Info }); i >= 0 {
			return found[i].Fix
		}
		if len(found) > 0 && p.check.Severity == Error {
			break
		}
	}
	return nil
}
