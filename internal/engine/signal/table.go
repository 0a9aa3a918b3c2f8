package signal

import (
	"cmp"
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
)

// Table is the statements of one record that some crawlers are given.
type Table struct {
	Statements []*Statement
	Paths      *match.RuleSet // a rule's Line is its statement's place, from 1; nil if there is none
}

func (t *Table) compile(d match.Dialect) {
	if len(t.Statements) == 0 {
		return
	}
	patterns := make([]string, len(t.Statements))
	for i, s := range t.Statements {
		patterns[i] = cmp.Or(s.Path, "*")
	}
	t.Paths = match.Patterns(d, patterns...)
}

// length is that by which a rule of Paths competes. A statement without a path has none.
func (t *Table) length(r match.Rule) int {
	if t.Statements[r.Line-1].Path == "" {
		return 0
	}
	return r.Length()
}

// Deciding returns the statements with the longest pattern that matches a path from match.Path, in file order.
func (t *Table) Deciding(path string) (deciding []*Statement) {
	if t.Paths == nil {
		return nil
	}
	longest := 0
	for r := range t.Paths.Compatible(path) {
		length := t.length(r)
		if length < longest || !r.Matches(path) {
			continue
		}
		if length > longest {
			longest, deciding = length, nil
		}
		deciding = append(deciding, t.Statements[r.Line-1])
	}
	slices.SortFunc(deciding, func(a, b *Statement) int { return a.Line - b.Line })
	return slices.Compact(deciding)
}

// At returns a signal for each use that the deciding statements speak of, whatever the URL's verdict.
func (t *Table) At(url string) []Signal {
	if t.Paths == nil {
		return nil
	}
	return Combine(t.Deciding(match.Path(url, t.Paths.Dialect)))
}

// Combine returns the strictest signal for each use, in the order of the uses' names.
func Combine(statements []*Statement) (signals []Signal) {
	for _, s := range statements {
		signals = append(signals, s.Signals...)
	}
	slices.SortStableFunc(signals, func(a, b Signal) int {
		switch {
		case a.Use != b.Use || a.Value == b.Value:
			return cmp.Compare(a.Use, b.Use)
		case isStricter(a.Value, b.Value):
			return -1
		}
		return 1
	})
	return slices.CompactFunc(signals, func(a, b Signal) bool { return a.Use == b.Use })
}
