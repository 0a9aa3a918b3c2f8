package match

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/syntax"
)

// Cause is why a rule, or none, decides.
type Cause uint8

// The causes.
const (
	AlwaysAllowed Cause = iota
	NoGroup
	NoMatch
	OnlyMatch
	LongestMatch // and no match says the opposite
	LongerThanRival
	TieWithRival
)

// Contest is the facts behind a verdict.
type Contest struct {
	Cause  Cause
	Winner Rule
	Rival  Rule   // the strongest loser that says the opposite, if any
	Losers []Rule // the other lines' rules that match, the strongest first
}

// Contest decides a URL or a path, and finds out why.
func (m *Matcher) Contest(url string) Contest {
	path := Path(url, m.Dialect)
	c := Contest{Winner: m.Winner(path, nil)}
	switch {
	case path == robotsPath:
		c.Cause = AlwaysAllowed
	case m.Group == "":
		c.Cause = NoGroup
	case c.Winner.Line == 0:
		c.Cause = NoMatch
	default:
		c.Losers = m.losers(path, c.Winner)
		c.Cause, c.Rival = howItWins(c.Winner, c.Losers)
	}
	return c
}

func howItWins(winner Rule, losers []Rule) (_ Cause, rival Rule) {
	i := slices.IndexFunc(losers, func(r Rule) bool { return r.Allows() != winner.Allows() })
	switch {
	case len(losers) == 0:
		return OnlyMatch, Rule{}
	case i < 0:
		return LongestMatch, Rule{}
	case losers[i].Length() == winner.Length():
		return TieWithRival, losers[i]
	}
	return LongerThanRival, losers[i]
}

// losers returns the other lines' rules that match, the strongest first.
func (m *Matcher) losers(path string, winner Rule) []Rule {
	var losers []Rule
	for r := range m.Compatible(path) {
		if r.Line != winner.Line && r.Matches(path) {
			losers = append(losers, r)
		}
	}
	slices.SortFunc(losers, func(a, b Rule) int {
		if a.Rank != b.Rank {
			return b.Rank - a.Rank
		}
		return a.Line - b.Line
	})
	return slices.CompactFunc(losers, func(a, b Rule) bool { return a.Line == b.Line })
}

// String returns "allowed" or "disallowed".
func (v Verdict) String() string {
	if v.Allowed {
		return "allowed"
	}
	return "disallowed"
}

// Rule returns the deciding line without its comment, or "". f must be the matcher's file.
func (v Verdict) Rule(f *syntax.File) string {
	if v.Line == 0 {
		return ""
	}
	return f.Line(v.Line).Record()
}
