package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/engine/prose"
	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// AddPaths adds a rule for each typed path to the group that holds a line.
func (e *Editor) AddPaths(line int, allow bool, typed string) error {
	i, err := e.doc.groupAt(line)
	if err != nil {
		return err
	}
	patterns, err := compose.Each(typed, compose.TypedPattern)
	if err != nil {
		return err
	}
	rules := make([]compose.Rule, len(patterns))
	for j, pattern := range patterns {
		rules[j] = compose.Rule{Allow: allow, Pattern: pattern}
	}
	e.addRules(i, rules)
	return nil
}

// addRules writes rules at the end of a group, in the place of an empty last one.
func (e *Editor) addRules(i int, rules []compose.Rule) {
	if len(rules) == 0 {
		return
	}
	last := e.doc.Line(e.doc.afterRules(i))
	if last.Kind.IsRule() && last.Value == "" && last.Comment == "" {
		e.change(last.Number, syntax.Replace(last.Number, compose.Lines(rules)...))
	} else {
		e.change(last.Number+1, syntax.InsertAfter(last.Number, compose.Lines(rules)...))
	}
}

// addPlainRules adds those of the rules that the user has not written in a group, and names the lines in their way.
func (e *Editor) addPlainRules(i int, rules []compose.Rule) {
	e.addRules(i, except(rules, setOf(e.doc.ownLines(i).Rules)))
	e.say(e.holds(e.doc.namesOf(i), rules).Note)
}

// AddIntent blocks or allows a folder, a page, a file type or a parameter in the group that holds a line.
func (e *Editor) AddIntent(line int, allow bool, kind, value string) error {
	i, err := e.doc.groupAt(line)
	if err != nil {
		return err
	}
	if !holdsEverywhere(kind) {
		rules, err := compose.Places(allow, kind, value)
		if err == nil {
			e.addPlainRules(i, rules)
		}
		return err
	}
	if _, err := compose.Values(kind, value); err != nil {
		return err
	}
	m, err := intentMark(allow, kind, value)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(e.doc.inGroup[i], func(b *block) bool { return b.isIntent() && slices.Equal(b.wish.Rules, m.wish.Rules) }) {
		e.addBlock(i, m)
	}
	e.say(e.holds(e.doc.namesOf(i), m.wish.Rules).Note)
	if kind == compose.FileType {
		e.say(otherCase(strings.TrimLeft(strings.TrimSpace(value), "*.")))
	}
	return nil
}

// otherCase warns that a file type is spelt in one way only.
func otherCase(extension string) string {
	other := strings.ToLower(extension)
	if other == extension {
		other = strings.ToUpper(extension)
	}
	if other == extension {
		return ""
	}
	return fmt.Sprintf("To a crawler, .%s is another file type: add it too if your site has such files.", prose.Short(other))
}

// RemoveIntent takes out the lines that the file type or parameter marked on a line wrote.
func (e *Editor) RemoveIntent(line int) error {
	b := e.doc.blockAround(line)
	if b == nil || b.first != line || !b.isIntent() {
		return ErrStale
	}
	e.erase(b)
	return nil
}

// SetPaths gives the rule on a line the first typed path, and each further one a line below.
func (e *Editor) SetPaths(line int, typed string) error {
	if !e.doc.is(line, syntax.Allow, syntax.Disallow) {
		return ErrStale
	}
	patterns, err := compose.Edited(e.doc.value(line), typed, compose.TypedPattern)
	if err != nil {
		return err
	}
	if len(patterns) == 0 {
		patterns = []string{""}
	}
	e.setValues(line, patterns)
	return nil
}

func (e *Editor) setValues(line int, values []string) {
	l := e.doc.Line(line)
	lines := []string{l.WithValue(values[0])}
	for _, value := range values[1:] {
		lines = append(lines, syntax.Record(l.Kind.Key(), value))
	}
	e.change(line, syntax.Replace(line, lines...))
}

// SetKind makes the rule on a line an Allow or a Disallow.
func (e *Editor) SetKind(line int, kind syntax.Kind) error {
	if !e.doc.is(line, syntax.Allow, syntax.Disallow) {
		return ErrStale
	}
	e.change(line, syntax.Replace(line, e.doc.Line(line).WithKey(kind.Key())))
	return nil
}

// RemoveRule takes out the rule on a line. A group's last leaves an empty one, or the group would join the next.
func (e *Editor) RemoveRule(line int) error {
	i, err := e.doc.groupAt(line)
	if err != nil || !e.doc.is(line, syntax.Allow, syntax.Disallow) {
		return ErrStale
	}
	edits := []syntax.Edit{e.doc.Remove(line)}
	if len(e.doc.groups[i].Rules) == 1 {
		edits = append(edits, syntax.InsertAfter(line, emptyRule))
	}
	e.change(0, edits...)
	return nil
}
