package suggest

import (
	"cmp"
	"context"
	"slices"
)

const (
	mostExceptions = 8   // to one rule: more are not readable
	mostTrials     = 400 // of wider rules, those for most unwanted URLs first
)

// widen puts a wider Disallow, with Allow exceptions, in the place of several rules wherever that saves lines.
func (t *table) widen(ctx context.Context) {
	const fewest = 3 // rules that one rule and one exception can improve on
	wider := t.ranked(func(c *candidate) bool { return c.kept > 0 && c.unwanted >= fewest })
	for _, id := range wider[:min(len(wider), mostTrials)] {
		if ctx.Err() != nil {
			return
		}
		if t.candidates[id].role != unused {
			continue
		}
		rivals := t.rulesWithin(id)
		if len(rivals) < fewest {
			continue
		}
		t.assign(disallows, id)
		exceptions, ok := t.except(id, min(mostExceptions, len(rivals)-2))
		var dropped []int32
		if ok {
			dropped = t.prune(rivals)
		}
		if len(dropped) <= 1+len(exceptions) {
			t.assign(unused, append(exceptions, id)...)
			t.assign(disallows, dropped...)
		}
	}
	t.prune(t.withRole(allows))
}

// rulesWithin returns the Disallow rules that share an unwanted URL with a candidate, the widest first.
func (t *table) rulesWithin(id int32) (rules []int32) {
	seen := map[int32]bool{}
	for _, i := range t.candidates[id].entries {
		if !t.entries[i].unwanted {
			continue
		}
		for _, other := range t.entries[i].candidates {
			if t.candidates[other].role == disallows && !seen[other] {
				seen[other] = true
				rules = append(rules, other)
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b int32) int { return int(t.candidates[b].unwanted - t.candidates[a].unwanted) })
	return rules
}

// except adds up to most Allow rules for the kept URLs that a rule closes, and reports whether those were enough.
func (t *table) except(rule int32, most int) (added []int32, ok bool) {
	for _, i := range t.candidates[rule].entries {
		if !t.isWrong(i) {
			continue
		}
		if len(added) == most {
			return added, false
		}
		id := t.exceptionFor(i, rule)
		if t.candidates[id].role != unused {
			return added, false
		}
		t.assign(allows, id)
		added = append(added, id)
		if t.isWrong(i) {
			return added, false
		}
	}
	return added, true
}

// exceptionFor returns the Allow that opens a URL, most other kept ones, and no unwanted one.
func (t *table) exceptionFor(i, rule int32) int32 {
	best, most := int32(-1), 1 // an exception for one URL is that page
	for _, id := range t.entries[i].candidates {
		c := &t.candidates[id]
		if c.role != unused || c.length() < t.candidates[rule].length() || int(c.kept) < most {
			continue
		}
		opened := t.opens(c)
		if opened > 1 && (best < 0 || cmp.Or(most-opened, narrowerFirst(c.shape, t.candidates[best].shape)) < 0) {
			best, most = id, opened
		}
	}
	if best < 0 {
		return t.page(i)
	}
	return best
}

// opens counts the kept URLs that a candidate would open as an Allow. It is 0 if an unwanted one would open too.
func (t *table) opens(c *candidate) (opened int) {
	c.role = allows
	harms := c.unwanted > 0 && slices.ContainsFunc(c.entries, func(i int32) bool { return t.entries[i].unwanted && !t.isClosed(i) })
	c.role = unused
	if harms {
		return 0
	}
	for _, i := range c.entries {
		if t.isWrong(i) {
			opened++
		}
	}
	return opened
}
