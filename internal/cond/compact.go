package cond

import (
	"math/bits"
	"slices"
)

// Compact frees every condition but those that roots passes to keep, which it renumbers in place.
// The same place may be passed more than once. Variables keep their numbers.
func (t *Table) Compact(roots func(keep func(...*Cond))) {
	fresh := NewTable()
	fresh.vars, fresh.work = t.vars, t.work
	moved := make([]Cond, len(t.nodes))
	var move func(Cond) Cond
	move = func(c Cond) Cond {
		if c <= True {
			return c
		}
		if n := t.nodes[c>>1]; moved[c>>1] == False {
			moved[c>>1] = fresh.make(n.variable, move(n.low), move(n.high))
		}
		return moved[c>>1] ^ c&1
	}
	type change struct {
		place *Cond
		to    Cond
	}
	var changes []change
	roots(func(places ...*Cond) {
		for _, place := range places {
			changes = append(changes, change{place, move(*place)})
		}
	})
	for _, c := range changes {
		*c.place = c.to
	}
	*t = *fresh
	t.Rest()
}

// Rest frees what only serves to build conditions. The next operation makes it again.
func (t *Table) Rest() {
	if t.unique != nil {
		t.nodes, t.unique, t.memos, t.seen = slices.Clone(t.nodes), nil, nil, nil
	}
}

// wake undoes Rest.
func (t *Table) wake() {
	const questionMemos = 1 << 10 // enough for the short questions that are asked of a finished trace
	t.unique, t.memos = make([]uint32, 2<<bits.Len(uint(len(t.nodes)))), make([]memo, questionMemos)
	for i := 1; i < len(t.nodes); i++ {
		*t.slot(t.nodes[i]) = uint32(i)
	}
}
