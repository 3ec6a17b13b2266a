package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// maxUses bounds the uses that one trace keeps.
const maxUses = 512

// noteUse records a call of a method whose type seems to cache something in a field, whether or not the call is followed.
func (m *Machine) noteUse(fn *link.Function, args []*Value) {
	if !fn.Method || len(args) == 0 || m.Entry.Solo || len(m.Uses) >= maxUses {
		return
	}
	if !m.Program.memoizing[fn.Params()[0].Deref().Name] {
		return
	}
	use := trace.Use{Method: fn.Func, Guard: m.Guard, Loop: m.Loop}
	receiver := m.Likely(args[0])
	switch {
	case receiver.Op == trace.OpAddr:
		use.Receiver = m.Locate(receiver.Cell)
	case receiver.Op != trace.OpStruct:
		use.Receiver = m.Locate(m.PlaceOf(receiver, fn.Params()[0].Deref()))
	}
	if use.Receiver == nil {
		return
	}
	// Any number of calls on an object that others use too are as good as one, in any order.
	if receiver.Cell != nil && receiver.Cell.Outside {
		isSame := func(earlier trace.Use) bool { return earlier.Method == use.Method && earlier.Receiver == use.Receiver }
		if slices.ContainsFunc(m.Uses, isSame) {
			return
		}
		use.Guard = cond.True
	}
	m.Uses = append(m.Uses, use)
}
