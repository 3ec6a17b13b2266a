package interp

import (
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// assert gives the value and the outcome of a type assertion.
func (m *Machine) assert(v *Value, t *flow.Type) *Value {
	return m.Across(v, func(v *Value) *Value {
		switch {
		case v.Op == trace.OpZero, v.Op == trace.OpUnknown && v.Text == UnsetKey && m.Program.LibraryOf(t) != nil:
			return m.Tuple(m.ZeroOf(t), falseValue)
		case v.Op == trace.OpBoxed && t.Kind != flow.Interface:
			if SameType(v.Type, t) {
				return m.Tuple(v.Args[0], TrueValue)
			}
			return m.Tuple(m.ZeroOf(t), falseValue)
		case v.Op == trace.OpBoxed:
			if implements, known := m.Program.Implements(v.Type, t); known {
				return m.Tuple(v, m.Boolean(cond.Of(implements)))
			}
		case v.Op == trace.OpHandle:
			return m.Tuple(v, m.Boolean(cond.Of(t.Kind == flow.Interface || SameType(v.Type, t))))
		case v.Op == trace.OpResult && v.ZeroIsMiss:
			return m.Tuple(m.retyped(v, t), m.Boolean(m.IsZero(v).Not()))
		}
		return m.Tuple(m.retyped(v, t), m.Boolean(m.And(m.IsZero(v).Not(), m.relate(trace.Free, v, TextValue(t.Deref().Name)))))
	})
}

func (m *Machine) retyped(v *Value, t *flow.Type) *Value {
	if t.Kind == flow.Interface || v.Op != trace.OpUnknown && v.Op != trace.OpResult && v.Op != trace.OpField {
		return v
	}
	return m.derive(v, "("+t.Deref().Name+")", func() *Value {
		return m.NewValue(Value{Op: v.Op, Type: t, Text: v.Text, Args: v.Args, Event: v.Event, Home: v.Home, Hint: v.Hint, Origins: v.Origins, Cell: v.Cell})
	})
}

func SameType(a, b *flow.Type) bool {
	if a.Kind != b.Kind || a.Name != b.Name {
		return a.Kind == flow.TypeParam || b.Kind == flow.TypeParam
	}
	return a.Name != "" || a.Elem == a || b.Elem == b || a.Elem.Kind == flow.Opaque || SameType(a.Elem, b.Elem)
}

// typeSwitch gives the number of the case that matches, then the value as each case's type, then as it is.
func (m *Machine) typeSwitch(v *Value, t *flow.Type) *Value {
	members := make([]*Value, len(t.Args))
	members[0], members[len(members)-1] = number(-1), v
	for i := len(members) - 2; i > 0; i-- {
		matches := m.IsZero(m.Narrow(v))
		members[i] = v
		if asserted := m.assert(v, t.Args[i]); t.Args[i].Kind != flow.Opaque && asserted != nil {
			members[i], matches = asserted.Args[0], m.Truth(asserted.Args[1])
		}
		if matches != cond.False {
			members[0] = m.Choice(matches, number(i-1), members[0])
		}
	}
	return m.Tuple(members...)
}

// UnsetKey is the text of the value of a context key that nothing in sight has set.
const UnsetKey = "(context value)"
