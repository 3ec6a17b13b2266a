package effects

import (
	"github.com/racevet/racevet/internal/flow"
)

func (m *machine) builtin(name string, args []*Value, t *flow.Type) *Value {
	switch name {
	case "len":
		return m.lengthOf(args[0])
	case "append":
		return m.appended(t, args[0], args[1])
	case "delete":
		m.remove(args[0], args[1])
	case "clear":
		m.remove(args[0], nil)
	case "copy":
		m.fill(args[0], args[1])
	case "close":
		m.signal("close", args[0])
	case "recover":
		return nilValue
	case "ssa:wrapnilchk", "ir:wrapnilchk":
		return args[0]
	case "min", "max":
		return changed(name, t, args...)
	}
	return m.opaque(t, name, args)
}

// fill copies one container's items into another.
func (m *machine) fill(to, from *Value) {
	m.each(to, func(to *Value) *Value {
		source := m.opaque(to.typ, "copy", []*Value{from})
		if c := m.placeOf(to, to.typ); c != nil && c.shared {
			m.store(m.item(c, source, c.typ.Elem), source)
			m.markBulk()
		} else if c != nil {
			c.value = changed("copy", c.typ, source)
		}
		return nil
	})
}
