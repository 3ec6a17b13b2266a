package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// Code that a trace does not run may write through what it is given. A zero that stayed would rule out real paths.

// Loosen keeps what was assigned to the object behind v, and makes the rest unknown.
func (m *Machine) Loosen(v, with *Value) {
	switch v = m.Narrow(m.Narrow(v).Unboxed()); {
	case v.Op == trace.OpChoice:
		for _, arm := range Leaves(v) {
			m.loosenPointee(arm, with)
		}
	case v.Op == trace.OpStruct && v.Cell == nil:
		for _, member := range v.Args[1:] {
			m.loosenTarget(member, with)
		}
	case v.Op == trace.OpAddr && !v.Cell.Shared && v.Cell.Type.Elem.Kind == flow.Interface && len(v.Cell.Items) > 0:
		for _, item := range v.Cell.Items {
			m.loosenPointee(OrNil(item.Value), with)
		}
	default:
		m.loosenPointee(v, with)
	}
}

func (m *Machine) loosenPointee(v, with *Value) {
	if v = v.Unboxed(); v.Op == trace.OpAddr && !v.Cell.Shared {
		m.loosenCell(v.Cell, with, 2)
	}
}

// loosenTarget loosens a variable to which a struct's member points, if that has never been assigned.
func (m *Machine) loosenTarget(member, with *Value) {
	if member = member.Unboxed(); member.Op == trace.OpAddr && member.Cell.Length == nil && member.Cell.Value == nil {
		m.loosenPointee(member, with)
	}
}

func (m *Machine) loosenCell(c *Cell, with *Value, depth int) {
	switch held := c.Value; {
	case held == nil, held.IsZeroConst(), held.Op == trace.OpStruct && held.Args[0].Op == trace.OpZero:
		c.Value = m.Unknown(c.Type, with)
	case held.Unboxed().Op != trace.OpAddr || depth == 0 || held.Unboxed().Cell.Shared:
	case held.Unboxed().Cell.Type.Kind == flow.Struct, held.Op == trace.OpBoxed && held.Type.Kind == flow.Pointer:
		m.loosenCell(held.Unboxed().Cell, with, depth-1)
	}
	for _, field := range c.Fields {
		m.loosenCell(field, with, depth)
	}
}

// loosenCaptures makes unknown the blank variables of each function within v that runs elsewhere, and may set them.
func (m *Machine) loosenCaptures(v *Value) {
	trace.SearchTree(m.Narrow(v), partsOf, func(v *Value) (found, descend bool) {
		if v.Op == trace.OpClosure && v.Callee.Fn != nil && v.Callee.Fn.Writes && !v.Bound {
			for _, captured := range v.Args {
				if captured.Op == trace.OpAddr && !captured.Cell.Shared && (captured.Cell.Value == nil || m.Blank(captured.Cell.Value, 1)) {
					captured.Cell.Value = m.Unknown(captured.Cell.Type).From(trace.FromGuess)
				}
			}
		}
		return false, v.Op == trace.OpClosure || v.Op == trace.OpBoxed || v.Op == trace.OpStruct || (v.Op == trace.OpAddr && !v.Cell.Shared)
	})
}

func partsOf(v *Value) (parts []*Value) {
	if v.Op != trace.OpAddr {
		return v.Args
	}
	for _, inner := range slices.Concat([]*Cell{v.Cell}, v.Cell.Fields, v.Cell.Items) {
		if inner.Value != nil {
			parts = append(parts, inner.Value)
		}
	}
	return parts
}
