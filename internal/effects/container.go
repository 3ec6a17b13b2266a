package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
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

// lengthOf is len(v).
func (m *machine) lengthOf(v *Value) *Value {
	const name = "#"
	switch v = m.narrow(v); v.op {
	case opZero:
		return zeroNumber
	case opConst:
		return number(len(v.text))
	case opClosure, opError:
		return unknown(numberType)
	case opChoice:
		return orNil(m.each(v, m.lengthOf))
	case opAddr:
		if c := v.cell; c.length != nil && !c.outside {
			return c.length
		} else if !c.outside {
			length := unknown(numberType)
			length.origins, length.isLength = m.reached(v, 1), true
			return length
		}
	}
	if i := slices.Index(v.names, name); i >= 0 && v.op != opStruct {
		return v.derived[i]
	}
	length := unknown(numberType, v)
	length.text, length.isLength, length.zeroIsMiss, length.event = name, true, v.zeroIsMiss, v.event
	if v.op != opStruct {
		v.names, v.derived = append(v.names, name), append(v.derived, length)
	}
	return length
}

// gather adds the items that list may hold to c, and reports whether they are all of them, on every path.
func (m *machine) gather(c *cell, list *Value) (exact bool) {
	alternatives := m.alternatives(list)
	exact = len(alternatives) == 1
	start := len(c.items)
	for _, alt := range alternatives {
		switch v := alt.value; {
		case v.op == opZero:
		case v.op == opAddr && !v.cell.outside:
			var added []*cell
			for _, item := range v.cell.items {
				if len(c.items)+len(added) < maxItems && !slices.Contains(c.items[start:], item) {
					added = append(added, item)
				}
			}
			c.items = append(c.items, added...)
			exact = exact && v.cell.exact() && len(v.cell.items) == v.cell.count()
			if v.cell.value != nil && v.cell.value.op != opZero {
				c.value, exact = v.cell.value, false
			}
		default:
			c.value, exact = v, false
			if known := m.likely(v); known.op == opAddr && known.cell.outside {
				for _, earlier := range m.inheritedItems(known.cell, nil) {
					c.items = append(c.items, &cell{object: c.object, parent: known.cell, key: nilValue, typ: c.typ.Elem, value: earlier, born: cond.True})
				}
			}
		}
	}
	return exact
}

func (c *cell) count() int {
	n, _ := c.length.integer()
	return n
}

// appended is append(list, more...). The new slice shares its items' cells with the old.
func (m *machine) appended(t *flow.Type, list, more *Value) *Value {
	c := m.allocate(t)
	exact := m.gather(c, list)
	kept := len(c.items)
	exact = m.gather(c, more) && exact
	if c.value != nil {
		c.value = changed("append", t, c.value)
	}
	if exact && (m.loop == nil || m.loop.Unrolled || m.loop.Call != m.frame.call) {
		c.length = number(len(c.items))
		return addressOf(c)
	}
	c.length = unknown(numberType)
	c.length.isLength, c.length.nonZero = true, len(c.items) > kept && m.lengthOf(more).op == opConst
	for _, origin := range m.reached(addressOf(c), 3) {
		c.length.origins = mergeOrigins(c.length.origins, []Origin{{origin.Event, ""}})
	}
	return addressOf(c)
}

// reslice is list[low:high].
func (m *machine) reslice(t *flow.Type, list, low, high *Value) *Value {
	list, low, high = m.narrow(list), m.narrow(low), m.narrow(high)
	if low.isZeroConst() && high.op == opZero {
		return list
	}
	if t.Kind != flow.Slice {
		return unknown(t, list)
	}
	c := m.allocate(t)
	from, fromKnown := low.integer()
	to, toKnown := high.integer()
	if toKnown && to == 0 {
		c.length = zeroNumber
		return addressOf(c)
	}
	if exact := m.gather(c, list); exact && (fromKnown || low.op == opZero) && (toKnown || high.op == opZero) {
		if !toKnown {
			to = len(c.items)
		}
		if 0 <= from && from <= to && to <= len(c.items) {
			c.items, c.length = c.items[from:to], number(to-from)
			return addressOf(c)
		}
	}
	if c.value != nil {
		c.value = changed("slice", t, c.value)
	}
	c.length = unknown(numberType, low, high)
	c.length.isLength = true
	return addressOf(c)
}

// elements lists the items of a slice that may be there on the current path, and says whether there are no others.
func (m *machine) elements(list *Value) (values []*Value, complete bool) {
	if list = m.narrow(list); list.op == opZero {
		return nil, true
	}
	c := &cell{object: new(object), typ: list.typ}
	m.gather(c, list)
	for _, item := range c.items {
		if m.Meet(item.born, m.guard) {
			v := m.peekAsBorn(item)
			if v.op == opConst && v.typ.Kind == flow.String && len(c.items) > 1 && !m.Implies(m.guard, item.born) {
				v = choice(item.born, v, emptyText) // a name that is only sometimes in the list
			}
			values = append(values, v)
		}
	}
	return values, c.value == nil
}

// peekAsBorn is an item's value on the paths where it exists.
func (m *machine) peekAsBorn(item *cell) *Value {
	return under(m.peek(item), m.And(m.guard, item.born), m.Meet)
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
