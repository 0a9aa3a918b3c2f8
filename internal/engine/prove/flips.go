package prove

import (
	"slices"

	"github.com/robotsmith/robotsmith/internal/engine/match"
	"github.com/robotsmith/robotsmith/internal/engine/weigh"
)

// Flips counts and weighs those of a user's own URLs that the changes of an exact comparison cover.
type Flips struct {
	Tested, Flipped int
	Closed, Opened  weigh.Sum     // for any crawler; a URL may be in both
	Effects         []EffectFlips // in the comparison's order
	Blocked         EffectFlips   // for all the effects that close everything, together
	effects         []Effect
	last            []Flip // of the URL that was added last
}

// Flip is a change that covers a URL, by its places in a comparison and in an effect.
type Flip struct{ Effect, Change int }

// EffectFlips is the URLs that flip in an effect's direction for any of its crawlers.
type EffectFlips struct {
	weigh.Tally
	Changes  []weigh.Sum // in the effect's order; a URL may be in several
	dialects []dialectFlips
}

// dialectFlips is needed since one pattern can match other URLs in another dialect.
type dialectFlips struct {
	dialect  match.Dialect
	coverage *coverage
	byChange []weigh.Sum
}

// NewFlips starts a count that keeps this many of the heaviest URLs for each effect.
func NewFlips(c Comparison, examples int) *Flips {
	f := &Flips{effects: c.Effects, Blocked: EffectFlips{Tally: weigh.NewTally(examples)}}
	for _, e := range c.Effects {
		changes := e.Changes[0]
		flips := EffectFlips{Tally: weigh.NewTally(examples), Changes: make([]weigh.Sum, len(changes))}
		for _, d := range []match.Dialect{match.RFC9309, match.Google} {
			if slices.Contains(e.Dialects, d) {
				flips.dialects = append(flips.dialects, dialectFlips{d, newCoverage(changes, d), make([]weigh.Sum, len(changes))})
			}
		}
		f.Effects = append(f.Effects, flips)
	}
	return f
}

// Weigh counts a URL or a path, and returns the changes that cover it. They are valid until the next call.
func (f *Flips) Weigh(url string, u weigh.URL) []Flip {
	paths := [...]string{match.RFC9309: match.Path(url, match.RFC9309), match.Google: match.Path(url, match.Google)}
	f.last = f.last[:0]
	var closed, opened, blocked bool
	for i := range f.Effects {
		earlier := len(f.last)
		for _, d := range f.Effects[i].dialects {
			f.cover(i, d, paths[d.dialect], u.Weight)
		}
		if len(f.last) == earlier {
			continue
		}
		f.Effects[i].Add(u)
		closed = closed || !f.effects[i].Gains
		opened = opened || f.effects[i].Gains
		blocked = blocked || f.effects[i].ClosesAll
	}
	if blocked {
		f.Blocked.Add(u)
	}
	if closed {
		f.Closed.Add(u.Weight)
	}
	if opened {
		f.Opened.Add(u.Weight)
	}
	f.Tested++
	if closed || opened {
		f.Flipped++
	}
	return f.last
}

// cover adds a path to each of an effect's changes that covers it in one dialect.
func (f *Flips) cover(effect int, d dialectFlips, path string, weight float64) {
	earlier := f.last
	for change := range d.coverage.near(path) {
		if !d.coverage.limits(change).covers(path) {
			continue
		}
		d.byChange[change].Add(weight)
		if flip := (Flip{effect, change}); !slices.Contains(earlier, flip) {
			f.last = append(f.last, flip)
			f.Effects[effect].Changes[change].Add(weight)
		}
	}
}

// Of returns the URLs that one of the effect's changes covers, for a crawler of this dialect.
func (e EffectFlips) Of(change int, d match.Dialect) weigh.Sum {
	i := slices.IndexFunc(e.dialects, func(counts dialectFlips) bool { return counts.dialect == d })
	return e.dialects[i].byChange[change]
}
