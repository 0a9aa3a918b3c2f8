package suggest

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
)

// offer is a candidate with the most that it can still gain.
type offer struct {
	id          int32
	gain, whole int
	shape
}

// offers is a heap, the best first.
type offers []offer

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o offers) Less(i, j int) bool {
	if by := cmp.Or(o[j].gain-o[i].gain, o[j].whole-o[i].whole); by != 0 {
		return by < 0
	}
	return narrowerFirst(o[i].shape, o[j].shape) < 0
}
func (o *offers) Push(x any) { *o = append(*o, x.(offer)) }
func (o *offers) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}

// cover is a greedy set cover: it takes the candidate that closes most URLs, and no kept one,
// while there is any. Gains only fall, so just the best offer need be counted again.
func (t *table) cover(ctx context.Context) (taken []int32) {
	closed := make([]bool, len(t.entries))
	gainOf := func(c *candidate) (gain int) {
		for _, i := range c.entries {
			if !closed[i] {
				gain++
			}
		}
		return gain
	}
	var queue offers
	for id := range t.candidates {
		if c := &t.candidates[id]; c.kept == 0 {
			gain := gainOf(c)
			queue = append(queue, offer{int32(id), gain, gain, c.shape})
		}
	}
	heap.Init(&queue)
	for len(queue) > 0 && ctx.Err() == nil {
		best := heap.Pop(&queue).(offer)
		c := &t.candidates[best.id]
		switch gain := gainOf(c); {
		case gain == 0:
		case gain < best.gain:
			best.gain = gain
			heap.Push(&queue, best)
		default:
			c.role = disallows
			taken = append(taken, best.id)
			for _, i := range c.entries {
				closed[i] = true
			}
		}
	}
	return taken
}

// prune drops those of some rules that the others make needless, the last first, and returns them.
func (t *table) prune(ids []int32) (dropped []int32) {
	for _, id := range slices.Backward(ids) {
		c := &t.candidates[id]
		was := c.role
		c.role = unused
		if slices.ContainsFunc(c.entries, t.isWrong) {
			c.role = was
		} else {
			dropped = append(dropped, id)
		}
	}
	return dropped
}

func (t *table) assign(r role, ids ...int32) {
	for _, id := range ids {
		t.candidates[id].role = r
	}
}

// withRole returns the rules of one kind, those for most unwanted URLs first.
func (t *table) withRole(r role) []int32 {
	return t.ranked(func(c *candidate) bool { return c.role == r })
}

func (t *table) ranked(wanted func(*candidate) bool) (ids []int32) {
	for id := range t.candidates {
		if wanted(&t.candidates[id]) {
			ids = append(ids, int32(id))
		}
	}
	slices.SortFunc(ids, func(x, y int32) int {
		a, b := &t.candidates[x], &t.candidates[y]
		return cmp.Or(int(b.unwanted-a.unwanted), int(a.kept-b.kept), narrowerFirst(a.shape, b.shape))
	})
	return ids
}
