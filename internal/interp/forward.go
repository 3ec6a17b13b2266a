package interp

import (
	"cmp"

	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// A store often has a type for each database, and these leave most of their methods to one that they share.
// To run that one for each type would show nothing new, and would multiply the conditions of all that follows.

// representative is one of the types that a receiver may be, if they all leave a method to the same store code.
// Otherwise it is the receiver.
func (m *Machine) representative(receiver *Value, method *link.Callee) *Value {
	if v := m.Narrow(receiver); v.Op != trace.OpChoice && v.Hint == nil {
		return receiver
	}
	var shared *link.Function
	var first *Value
	var passedOver []*link.Function
	types := map[*link.Decl]bool{}
	for _, target := range m.targetsOf(m.Narrow(receiver)) {
		d := m.Program.Decl(target.Type.Deref().Name)
		if d == nil || target.Op != trace.OpBoxed || types[d] || d.Method(method.Name) == nil {
			return receiver
		}
		own := d.Target(d.Method(method.Name)).Fn
		if own == nil || !own.Reaches(link.Store) {
			return receiver
		}
		runs := cmp.Or(own.ForwardsTo(), own)
		if shared != nil && runs != shared {
			return receiver
		}
		if first != nil && runs != own {
			passedOver = append(passedOver, own)
		}
		shared, first, types[d] = runs, cmp.Or(first, target), true
	}
	if len(types) <= maxCorrelated {
		return receiver
	}
	for _, fn := range passedOver {
		m.countRun(fn) // so that it gets no trace of its own
	}
	return first
}
