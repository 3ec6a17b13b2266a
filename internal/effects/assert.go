package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// assert gives the value and the outcome of a type assertion.
func (m *machine) assert(v *Value, t *flow.Type) *Value {
	return m.across(v, func(v *Value) *Value {
		switch {
		case v.op == opZero, v.op == opUnknown && v.text == unsetKey && m.program.libraryOf(t) != nil:
			return tuple(zeroOf(t), falseValue)
		case v.op == opBoxed && t.Kind != flow.Interface:
			if sameType(v.typ, t) {
				return tuple(v.args[0], trueValue)
			}
			return tuple(zeroOf(t), falseValue)
		case v.op == opBoxed:
			if implements, known := m.program.implements(v.typ, t); known {
				return tuple(v, boolean(always(implements)))
			}
		case v.op == opHandle:
			return tuple(v, boolean(always(t.Kind == flow.Interface || sameType(v.typ, t))))
		case v.op == opResult && v.zeroIsMiss:
			return tuple(retyped(v, t), boolean(m.isZero(v).Not()))
		}
		return tuple(retyped(v, t), boolean(m.And(m.isZero(v).Not(), m.relate(free, v, textValue(t.Deref().Name)))))
	})
}

func retyped(v *Value, t *flow.Type) *Value {
	if t.Kind == flow.Interface || v.op != opUnknown && v.op != opResult && v.op != opField {
		return v
	}
	name := "(" + t.Deref().Name + ")"
	if i := slices.Index(v.names, name); i >= 0 {
		return v.derived[i]
	}
	typed := &Value{op: v.op, typ: t, text: v.text, args: v.args, event: v.event, home: v.home, hint: v.hint, origins: v.origins, cell: v.cell}
	v.names, v.derived = append(v.names, name), append(v.derived, typed)
	return typed
}

func sameType(a, b *flow.Type) bool {
	if a.Kind != b.Kind || a.Name != b.Name {
		return a.Kind == flow.TypeParam || b.Kind == flow.TypeParam
	}
	return a.Name != "" || a.Elem == a || b.Elem == b || a.Elem.Kind == flow.Opaque || sameType(a.Elem, b.Elem)
}

// typeSwitch gives the number of the case that matches, then the value as each case's type, then as it is.
func (m *machine) typeSwitch(v *Value, t *flow.Type) *Value {
	members := make([]*Value, len(t.Args))
	members[0], members[len(members)-1] = number(-1), v
	for i := len(members) - 2; i > 0; i-- {
		matches := m.isZero(m.narrow(v))
		members[i] = v
		if asserted := m.assert(v, t.Args[i]); t.Args[i].Kind != flow.Opaque && asserted != nil {
			members[i], matches = asserted.args[0], m.truth(asserted.args[1])
		}
		if matches != cond.False {
			members[0] = choice(matches, number(i-1), members[0])
		}
	}
	return tuple(members...)
}
