// Package weigh sums URLs that each have a weight, such as their clicks, and keeps the heaviest.
package weigh

import (
	"cmp"
	"slices"
	"strings"
)

// Sum is the size of a set of URLs.
type Sum struct {
	Count   int
	Earning int // those whose weight is not 0
	weight  float64
}

// Add counts a URL.
func (s *Sum) Add(weight float64) {
	s.Count++
	if weight != 0 {
		s.Earning++
		s.weight += weight
	}
}

// Weight returns the total, rounded.
func (s Sum) Weight() float64 { return Rounded(s.weight) }

// HeavierFirst orders sums by weight, and then by their number of URLs.
func HeavierFirst(a, b Sum) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.Count, a.Count))
}

// URL is a URL as it was given, and its weight.
type URL struct {
	Text   string
	Weight float64
}

// Tally is a Sum that remembers its heaviest URLs, in memory for twice their number.
type Tally struct {
	Sum
	most     int
	kept     []URL
	isFull   bool    // whether some have been dropped
	lightest float64 // of those that were kept then
}

// NewTally starts a tally that remembers this many URLs.
func NewTally(most int) Tally { return Tally{most: most} }

// Add counts a URL.
func (t *Tally) Add(u URL) {
	t.Sum.Add(u.Weight)
	if t.most == 0 || t.isFull && u.Weight <= t.lightest {
		return
	}
	// The text may be a slice of a reader's whole buffer.
	t.kept = append(t.kept, URL{strings.Clone(u.Text), u.Weight})
	if len(t.kept)/2 >= t.most {
		t.kept = t.Heaviest()
		t.isFull, t.lightest = true, t.kept[t.most-1].Weight
	}
}

// Heaviest returns the remembered URLs, the heaviest first, and equal ones as they came.
func (t Tally) Heaviest() []URL {
	urls := slices.Clone(t.kept)
	slices.SortStableFunc(urls, func(a, b URL) int { return cmp.Compare(b.Weight, a.Weight) })
	return urls[:min(len(urls), t.most)]
}
