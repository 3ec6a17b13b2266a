package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
)

func (m *Machine) builtin(name string, args []*Value, t *flow.Type) *Value {
	switch name {
	case "len":
		return m.LengthOf(args[0])
	case "append":
		return m.appended(t, args[0], args[1])
	case "delete":
		m.remove(args[0], args[1])
	case "clear":
		m.remove(args[0], nil)
	case "copy":
		m.Fill(args[0], args[1])
	case "close":
		m.signal("close", args[0])
	case "recover":
		return NilValue
	case "ssa:wrapnilchk", "ir:wrapnilchk":
		return args[0]
	case "min", "max":
		return m.extreme(name, t, args)
	}
	return m.Opaque(t, name, args)
}

// extreme is the least or the greatest of some values. A clamp of loaded data keeps its test, as in max(0, limit-used).
func (m *Machine) extreme(name string, t *flow.Type, args []*Value) *Value {
	if len(args) != 2 || !slices.ContainsFunc(args, (*Value).IsZeroConst) || !slices.ContainsFunc(args, m.isLoaded) {
		return m.Changed(name, t, args...)
	}
	low, high := args[0], args[1]
	if name == "min" {
		low, high = high, low
	}
	return m.Choice(m.Truth(m.Binary("<", BoolType, args[0], args[1])), high, low)
}

// Fill copies one container's items into another.
func (m *Machine) Fill(to, from *Value) {
	m.Each(to, func(to *Value) *Value {
		source := m.Opaque(to.Type, "copy", []*Value{from})
		if c := m.PlaceOf(to, to.Type); c != nil && c.Shared {
			m.Store(m.Item(c, source, c.Type.Elem), source)
			m.MarkBulk()
		} else if c != nil {
			c.Value = m.Changed("copy", c.Type, source)
		}
		return nil
	})
}
