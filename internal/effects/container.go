package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// maxItems is the number of a container's items that are told apart.
const maxItems = 256

func (m *machine) makeContainer(t *flow.Type, length *Value) *Value {
	c := m.allocate(t)
	if t.Kind == flow.Slice {
		c.length = length
	}
	return addressOf(c)
}

// item is the cell of a container under a key.
func (m *machine) item(c *cell, key *Value, t *flow.Type) *cell {
	key = m.narrow(key)
	for _, item := range slices.Backward(c.items) {
		if Same(item.key, key) {
			return item
		}
	}
	item := &cell{object: c.object, parent: c, key: key, typ: t, born: m.guard}
	if c.value != nil && !c.outside && c.value.op != opZero {
		item.value = m.unlisted(c, key, t)
	}
	if len(c.items) < maxItems {
		c.items = append(c.items, item)
	}
	return item
}

// unlisted is an item of the part of a container that is not known item by item.
func (m *machine) unlisted(c *cell, key *Value, t *flow.Type) *Value {
	v := unknown(t, c.value, key)
	v.text = "[]"
	return v
}

// candidates lists the items that may be the one under key, newest first, and says whether the last certainly is.
func candidates(c *cell, key *Value) (items []*cell, certain bool) {
	for _, item := range slices.Backward(c.items) {
		switch {
		case key != nil && item.parent == c && Same(item.key, key):
			return append(items, item), true
		case key != nil && item.parent == c && item.key.op == opConst && key.op == opConst:
		case len(items) < maxAlternatives:
			items = append(items, item)
		}
	}
	return items, false
}

// index is the address of an element of a slice or an array.
func (m *machine) index(list, index *Value, t *flow.Type) *Value {
	index = m.narrow(index)
	return m.each(list, func(list *Value) *Value {
		c := m.placeOf(list, list.typ)
		if c == nil {
			return nil
		}
		if c.outside || len(c.items) == 0 {
			return addressOf(m.item(c, index, t))
		}
		if i, ok := index.integer(); ok && c.exact() && i >= 0 && i < len(c.items) && c.items[0].parent != c {
			return addressOf(c.items[i])
		}
		if index.op == opConst && c.exact() && c.items[0].parent == c {
			return addressOf(m.item(c, index, t))
		}
		var addresses []*Value
		for _, item := range c.items[:min(len(c.items), maxAlternatives)] {
			if Same(item.key, index) && index.op != opConst {
				return addressOf(item)
			}
			addresses = append(addresses, addressOf(item))
		}
		return m.anyOf(addresses)
	})
}

func (c *cell) exact() bool { return c.length != nil && c.length.op == opConst }

// lookup reads a map, and gives the value and whether it is there. A nil key picks any entry.
func (m *machine) lookup(container, key *Value, t *flow.Type) *Value {
	return m.each(container, func(container *Value) *Value {
		c := m.placeOf(container, container.typ)
		if c == nil {
			return tuple(zeroOf(t), falseValue)
		}
		if !c.shared {
			return m.lookupLocal(c, key, t)
		}
		if key == nil {
			key = unknown(flow.Unknown)
		}
		v := m.load(m.item(c, key, t))
		if v.op == opResult && v.home != nil {
			v.event.Key = key
			return tuple(v, boolean(m.missing(v.event).Not()))
		}
		return tuple(v, boolean(m.relate(free, v, key)))
	})
}

func (m *machine) lookupLocal(c *cell, key *Value, t *flow.Type) *Value {
	if key != nil {
		key = m.narrow(key)
	}
	result := tuple(zeroOf(t), falseValue)
	if c.value != nil && c.value.op != opZero {
		at := key
		if at == nil {
			at = nilValue
		}
		v := m.unlisted(c, at, t)
		result = tuple(v, unknown(boolType, v))
	}
	items, certain := candidates(c, key)
	for i, item := range slices.Backward(items) {
		when := item.born
		if (!certain || i < len(items)-1) && (key != nil || result.args[1] != falseValue) {
			when = m.And(when, m.newAtom(atom{relation: Equal, x: item.key, y: orNil(key)}))
		}
		result = choice(when, tuple(m.peek(item), trueValue), result)
	}
	if m.loop != nil && key != nil && !certain {
		// An earlier iteration may have stored it.
		result = choice(m.newAtom(atom{}), tuple(unknown(t), trueValue), result)
	}
	return result
}

func orNil(v *Value) *Value {
	if v == nil {
		return nilValue
	}
	return v
}

func (m *machine) update(container, key, v *Value) {
	m.each(container, func(container *Value) *Value {
		if c := m.placeOf(container, container.typ); c != nil {
			item := m.item(c, key, c.typ.Elem)
			if !c.shared {
				item.born = m.either(item.born, m.guard, c.born)
			}
			m.store(item, v)
		}
		return nil
	})
}

// remove deletes a key, or with a nil key everything.
func (m *machine) remove(container, key *Value) {
	m.each(container, func(container *Value) *Value {
		switch c := m.placeOf(container, container.typ); {
		case c == nil:
		case !c.shared:
			if key != nil && c.value != nil {
				c.value = changed("delete", c.typ, c.value)
			}
		case key == nil:
			m.memoryEvent(Write, catalog.Clear, c).Blank = true
		default:
			item := m.item(c, key, c.typ.Elem)
			m.memoryEvent(Write, catalog.Delete, item)
			item.lastRead = nil
		}
		return nil
	})
}

func changed(operator string, t *flow.Type, args ...*Value) *Value {
	v := compose(opChanged, t, args...)
	v.text = operator
	return v
}

// entry is an item of a map with a constant key.
type entry struct {
	key   string
	value *Value
}

// entries lists the items of a map that may be there on the current path.
func (m *machine) entries(c *cell) (entries []entry, complete bool) {
	complete = !c.outside && (c.value == nil || c.value.op == opZero)
	for _, item := range c.items {
		if key := m.plain(item.key); key.op != opConst {
			complete = false
		} else if m.Meet(item.born, m.guard) {
			entries = append(entries, entry{key.text, m.peekAsBorn(item)})
		}
	}
	return entries, complete
}
