package match

import (
	"cmp"
	"slices"
	"strings"
)

// index finds the few rules that can match a path, whatever the number of rules.
// It narrows them in three steps:
//
//  1. A trie of the rules' literal heads. Walking it along the path visits just
//     the rules whose head the path starts with.
//  2. Each rule at a node carries the set of characters that its wildcard part
//     needs. One AND with the path's set dismisses most rules.
//  3. Thousands of rules may share a head, as /*word= all share "/". Such crowds
//     are filed in a gramTable by their rarest four bytes, and not scanned.
type index struct {
	// Nodes are in breadth-first order, so a node's children are adjacent, and its
	// children and entries end where those of the next node start. The last is a stop.
	nodes []node
	edges []byte // for each node, the byte that leads to it from its parent

	// Entries: the rules at each node, those to scan first, the best of them first.
	ids   []uint32
	needs []charSet

	grams gramTable
	cost  int // about the most rules that one search tries in full
}

// node stands for a head, or for the longest start that several heads share.
type node struct {
	head, depth uint32 // that text is RuleSet.text[head : head+depth]
	children    uint32 // first child in index.nodes
	entries     uint32 // first entry in index.ids
	scanEnd     uint32 // the entries from here on are filed in the gram table
}

// crowd is the most wildcard rules that a node scans. Beyond it, hashing the path is cheaper.
const crowd = 32

func (ix *index) search(s *RuleSet, q *lookup) {
	path, crowded := q.path, false
	for at, depth := uint32(0), uint32(0); ; {
		n, next := &ix.nodes[at], &ix.nodes[at+1]
		if int(n.depth) > len(path) || depth < n.depth && path[depth:n.depth] != s.text[n.head+depth:n.head+n.depth] {
			break
		}
		for i, needs := range ix.needs[n.entries:n.scanEnd] {
			if needs&^q.chars == 0 && s.try(ix.ids[int(n.entries)+i], q) {
				break
			}
		}
		crowded = crowded || n.scanEnd < next.entries
		if int(n.depth) == len(path) {
			break
		}
		child := find(ix.edges[n.children:next.children], path[n.depth])
		if child < 0 {
			break
		}
		at, depth = n.children+uint32(child), n.depth+1
	}
	if crowded {
		ix.grams.search(s, q)
	}
}

// find is bytes.IndexByte, which costs more to call than a few edges take to scan.
func find(edges []byte, c byte) int {
	if len(edges) > 4 {
		return strings.IndexByte(view(edges), c)
	}
	for i, edge := range edges {
		if edge == c {
			return i
		}
	}
	return -1
}

// compatible visits the rules whose head starts with this one or is the start of it.
func (ix *index) compatible(s *RuleSet, head string, visit func(id uint32) bool) {
	for pending := []uint32{0}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		n, next := ix.nodes[at], ix.nodes[at+1]
		if shared := min(int(n.depth), len(head)); head[:shared] != s.text[n.head:][:shared] {
			continue
		}
		for _, id := range ix.ids[n.entries:next.entries] {
			if !visit(id) {
				return
			}
		}
		for child := next.children; child > n.children; child-- {
			if int(n.depth) >= len(head) || ix.edges[child-1] == head[n.depth] {
				pending = append(pending, child-1)
			}
		}
	}
}

func (s *RuleSet) head(id uint32) string { return s.text[s.rules[id].start:s.rules[id].headEnd] }

func (s *RuleSet) tail(id uint32) string { return s.text[s.rules[id].headEnd:s.rules[id].end] }

// buildIndex sorts the rules by head. The rules below any node are then one run of
// that order, which splits into the node's own rules and a run for each child.
func buildIndex(s *RuleSet) *index {
	count := len(s.rules)
	order := make([]uint32, count)
	for id := range order {
		order[id] = uint32(id)
	}
	slices.SortFunc(order, func(a, b uint32) int {
		if byHead := strings.Compare(s.head(a), s.head(b)); byHead != 0 {
			return byHead
		}
		return cmp.Compare(s.score(b), s.score(a))
	})
	ix := &index{ids: make([]uint32, 0, count), needs: make([]charSet, count)}
	nodes, edges := make([]node, 0, 2*count+2), make([]byte, 1, 2*count+1)
	runs := append(make([][]uint32, 0, 2*count+1), order)
	var filed []uint32
	for at := 0; at < len(runs); at++ {
		run := runs[at]
		n := node{children: uint32(len(runs)), entries: uint32(len(ix.ids))}
		if len(run) > 0 {
			n.head = s.rules[run[0]].start
			n.depth = sharedLength(s.head(run[0]), s.head(run[len(run)-1]))
		}
		own := countWhile(run, func(id uint32) bool { return len(s.head(id)) == int(n.depth) })
		before := len(filed)
		filed = ix.addEntries(s, run[:own], filed)
		n.scanEnd = uint32(len(ix.ids))
		ix.ids = append(ix.ids, filed[before:]...)
		for run = run[own:]; len(run) > 0; {
			edge := s.head(run[0])[n.depth]
			size := countWhile(run, func(id uint32) bool { return s.head(id)[n.depth] == edge })
			runs, edges, run = append(runs, run[:size]), append(edges, edge), run[size:]
		}
		nodes = append(nodes, n)
	}
	ix.nodes = slices.Clone(append(nodes, node{children: uint32(len(runs)), entries: uint32(count)}))
	ix.edges = slices.Clone(edges)
	ix.grams = buildGramTable(s, filed)
	ix.cost += ix.grams.fullest
	return ix
}

// addEntries adds the rules of one node that are to be scanned, and appends the others to filed.
func (ix *index) addEntries(s *RuleSet, own, filed []uint32) []uint32 {
	scanned := 0
	for _, id := range own {
		tail := s.tail(id)
		if len(own) > crowd && hasGram(tail) {
			filed = append(filed, id)
			continue
		}
		ix.needs[len(ix.ids)] = charsOf(tail) &^ needsSpelling
		ix.ids = append(ix.ids, id)
		if tail != "" {
			scanned++
		}
	}
	ix.cost = max(ix.cost, scanned)
	return filed
}

func countWhile(ids []uint32, holds func(uint32) bool) int {
	n := 0
	for n < len(ids) && holds(ids[n]) {
		n++
	}
	return n
}

func sharedLength(a, b string) uint32 {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return uint32(n)
}
