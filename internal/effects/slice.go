package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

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
		return orNil(m.across(v, m.lengthOf))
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
