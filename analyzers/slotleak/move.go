package slotleak

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// form is the way in which a store keeps its slots.
type form uint8

const (
	counter    form = iota // a number: an atomic, a field under a lock, a key or a column
	collection             // the items of a list or a set: free ones that are popped, or holders that are added
	claim                  // a key that is set if it is absent
)

// move is a write that takes a slot or gives one back. Which of the two shows only by what comes first.
type move struct {
	*trace.Event
	form   form
	column string
	// sign is +1 where the number, or the number of items or keys, rises.
	sign int
}

func moveOf(e *trace.Event) (move, bool) {
	switch {
	case e.Kind != trace.Write:
	case e.Verb == state.Add:
		// A bare ++ that others can reach is a data race, and no way to keep a limit.
		return move{e, counter, "", e.Sign}, e.Sign != 0 && (e.Resource.Store != state.Memory || e.Atomic || e.Locked())
	case e.Verb == state.Claim && e.Resource.Store == state.Memory: // CompareAndSwap(n, n+1)
		sign, _ := e.Value.Shift()
		return move{e, counter, "", sign}, sign != 0
	case e.Resource.Store == state.Keys:
		m, ok := keyMoves[e.Verb]
		m.Event = e
		return m, ok && (e.Verb != state.Take || e.Value == nil) // LMOVE keeps its item in another list [queue]
	case e.Resource.Store == state.Table && e.Query != nil:
		if i := slices.IndexFunc(e.Sets, func(set trace.Assignment) bool { return set.Sign != 0 }); i >= 0 {
			return move{e, counter, e.Sets[i].Column, e.Sets[i].Sign}, true
		}
	}
	return move{}, false
}

var keyMoves = map[state.Verb]move{
	state.Insert: {form: collection, sign: +1},
	state.Take:   {form: collection, sign: -1},
	state.Remove: {form: collection, sign: -1},
	state.Claim:  {form: claim, sign: +1},
	state.Delete: {form: claim, sign: -1},
}

// alike gives e as a move of the slots that m moves. The caller knows that both have one resource.
func (m move) alike(e *trace.Event) (move, bool) {
	if m.column != "" && e.Kind == trace.Write && e.Query != nil {
		set, _ := e.Set(m.column)
		return move{e, counter, m.column, set.Sign}, set.Sign != 0
	}
	other, ok := moveOf(e)
	return other, ok && other.form == m.form && other.column == m.column
}

// undoes reports whether e moves m's slots the other way.
func (m move) undoes(e *trace.Event) bool {
	other, ok := m.alike(e)
	return ok && other.sign != m.sign
}

// address lists what picks m's slots among those of its resource: a key and a field, or the values that pick a row.
func (m move) address() map[string]*trace.Term {
	address := map[string]*trace.Term{"(key)": m.Key, "(field)": m.Part}
	if m.column != "" {
		for _, p := range m.Where {
			if p.Op == "=" {
				address[p.Column] = p.Value
			}
		}
	}
	return address
}

// isApartFrom reports whether two moves of one trace are plainly of different keys, fields or rows. [otherslot]
func (m move) isApartFrom(other move) bool {
	// Two objects of one type have their counters under one name.
	isOtherObject := m.Named != other.Named && m.Named != nil && m.Named.Supposed == "" && other.Named.Supposed == ""
	return isOtherObject || m.anyPart(other, trace.Differ)
}

// isAt reports whether two moves of one trace are certainly of the same key, field or row. [maybeother]
func (m move) isAt(other move) bool {
	return m.Named == other.Named && !m.anyPart(other, func(a, b *trace.Term) bool { return b != nil && !trace.Same(a, b) })
}

func (m move) anyPart(other move, holds func(a, b *trace.Term) bool) bool {
	theirs := other.address()
	for name, part := range m.address() {
		if m.Resource.Store != state.Memory && holds(part, theirs[name]) {
			return true
		}
	}
	return false
}
