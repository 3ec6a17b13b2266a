package cond

import (
	"slices"
	"sync"
)

// Equal nodes must be one node. The usual hash table costs a cache miss for each, and most nodes here are made
// from children that were just made themselves. So each node lists the nodes of which it is the newer child,
// and a search stays within the newest part of memory.

// index is what a table needs to build conditions. It is large, and one table hands it on to the next.
type index struct {
	// links has an element for each node, and variables one for each variable.
	links     []link
	variables []variable
	memos     [1 << memoBits]memo
	// seen holds, for each node, the number of the last walk that visited it.
	seen   []uint32
	visits uint32
	// spare is room for the nodes, and rested holds them as they were when the table woke.
	spare, rested []node
}

// link ties a node into the lists of parents, which start with the newest. 0 ends a list.
type link struct{ firstParent, nextSibling uint32 }

// variable holds the oldest node that tests a variable, and the one that tests nothing else. 0 is for none.
// seen is the number of the last walk that has listed it.
type variable struct{ oldest, literal, seen uint32 }

// memo is the result of an operation on a and b.
type memo struct{ a, b, result Cond }

const (
	// memoBits keeps the memos within a processor's cache.
	memoBits = 12
	// unbuilt is the result of a conjunction that is known only to be possible.
	unbuilt = ^Cond(0)
)

var indexes = sync.Pool{New: func() any { return new(index) }}

// wake undoes Rest.
func (t *Table) wake() {
	if t.index == nil {
		t.buildIndex()
	}
}

func (t *Table) buildIndex() {
	t.index = indexes.Get().(*index)
	t.rested, t.nodes = t.nodes, append(t.spare[:0], t.nodes...)
	t.links, t.variables = zeroed(t.links, len(t.nodes)), zeroed(t.variables, int(t.vars)+1)
	t.seen, t.visits = t.seen[:0], 0
	clear(t.memos[:])
	for i := 1; i < len(t.nodes); i++ {
		t.list(uint32(i))
	}
}

func zeroed[T any](room []T, length int) []T { return append(room[:0], make([]T, length)...) }

// Rest frees what only serves to build conditions. The next operation makes it again.
func (t *Table) Rest() {
	switch {
	case t.index == nil:
	case len(t.nodes) == len(t.rested):
		t.restWith(t.rested)
	default:
		t.restWith(slices.Clone(t.nodes))
	}
}

func (t *Table) restWith(nodes []node) {
	t.spare, t.rested = t.nodes, nil
	indexes.Put(t.index)
	t.nodes, t.index = nodes, nil
}

func (t *Table) memo(a, b Cond) *memo {
	t.wake()
	return &t.memos[(uint64(a)*0x9E3779B97F4A7C15+uint64(b))*0xC2B2AE3D27D4EB4F>>(64-memoBits)]
}

// make gives the condition that is low where v is false, and high where it is true.
func (t *Table) make(v Var, low, high Cond) Cond {
	if low == high {
		return low
	}
	t.wake()
	sign := low & 1
	n := node{v, low ^ sign, high ^ sign}
	i := t.find(n)
	if i == 0 {
		i = uint32(len(t.nodes))
		t.nodes, t.links = append(t.nodes, n), append(t.links, link{})
		t.list(i)
	}
	return Cond(i<<1) | sign
}

func (n node) newerChild() uint32 { return uint32(max(n.low, n.high) >> 1) }

// find gives the index of a node, or 0 if there is none like it.
func (t *Table) find(n node) uint32 {
	v := t.variables[n.variable]
	if n.newerChild() == 0 || v.oldest == 0 {
		return v.literal
	}
	for i := t.links[n.newerChild()].firstParent; i >= v.oldest; i = t.links[i].nextSibling {
		if t.nodes[i] == n {
			return i
		}
	}
	return 0
}

// list makes a new node known to find.
func (t *Table) list(i uint32) {
	n := t.nodes[i]
	v := &t.variables[n.variable]
	if v.oldest == 0 {
		v.oldest = i
	}
	if child := n.newerChild(); child == 0 {
		v.literal = i
	} else {
		t.links[i].nextSibling, t.links[child].firstParent = t.links[child].firstParent, i
	}
}

// walk calls visit once for each node of some conditions that tests a variable from floor up.
// It returns the function that takes the conditions. One walk may run at a time.
func (t *Table) walk(floor Var, visit func(node)) func(Cond) {
	t.wake()
	t.visits++
	t.seen = append(t.seen, make([]uint32, len(t.nodes)-len(t.seen))...)
	var descend func(Cond)
	descend = func(c Cond) {
		if n := t.nodes[c>>1]; n.variable >= max(floor, 1) && t.seen[c>>1] != t.visits {
			t.seen[c>>1] = t.visits
			visit(n)
			descend(n.low)
			descend(n.high)
		}
	}
	return descend
}
