package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// LengthOf is len(v).
func (m *Machine) LengthOf(v *Value) *Value {
	const name = "#"
	switch v = m.Narrow(v); v.Op {
	case trace.OpZero:
		return zeroNumber
	case trace.OpConst:
		return number(len(v.Text))
	case trace.OpClosure, trace.OpError:
		return m.Unknown(NumberType)
	case trace.OpChoice:
		return OrNil(m.Across(v, m.LengthOf))
	case trace.OpAddr:
		if c := v.Cell; c.Type.Kind == flow.Map && !c.Shared && c.Value == nil && m.Loop == nil {
			return m.sizeOf(v)
		} else if c.Length != nil && !c.Outside {
			return c.Length
		} else if !c.Outside {
			length := m.Unknown(NumberType)
			length.Origins, length.IsLength = m.Reached(v, 1), true
			return length
		}
	}
	measure := func() *Value {
		length := m.Unknown(NumberType, v)
		length.Text, length.IsLength, length.ZeroIsMiss, length.Event = name, true, v.ZeroIsMiss, v.Event
		return length
	}
	return m.derive(v, name, measure)
}

// sizeOf is the length of a map that this trace has made, which is zero where it has stored nothing.
func (m *Machine) sizeOf(made *Value) *Value {
	filled := cond.False
	for _, item := range made.Cell.Items {
		filled = m.Either(filled, item.born, cond.True)
	}
	size := m.Unknown(NumberType)
	size.Origins, size.IsLength, size.NonZero = m.Reached(made, 1), true, filled != cond.True
	return m.Choice(filled, size, zeroNumber)
}

// gather adds the items that list may hold to c, and reports whether they are all of them, on every path.
func (m *Machine) gather(c *Cell, list *Value) (exact bool) {
	alternatives := m.Alternatives(list)
	exact = len(alternatives) == 1
	start := len(c.Items)
	for _, alt := range alternatives {
		switch v := alt.Value; {
		case v.Op == trace.OpZero:
		case v.Op == trace.OpAddr && !v.Cell.Outside:
			var added []*Cell
			for _, item := range v.Cell.Items {
				if len(c.Items)+len(added) < maxItems && !slices.Contains(c.Items[start:], item) {
					added = append(added, item)
				}
			}
			c.Items = append(c.Items, added...)
			exact = exact && v.Cell.exact() && len(v.Cell.Items) == v.Cell.count()
			if v.Cell.Value != nil && v.Cell.Value.Op != trace.OpZero {
				c.Value, exact = v.Cell.Value, false
			}
		default:
			c.Value, exact = v, false
			if known := m.Likely(v); known.Op == trace.OpAddr && known.Cell.Outside {
				for _, earlier := range m.inheritedItems(known.Cell, nil) {
					c.Items = append(c.Items, &Cell{object: c.object, Parent: known.Cell, Key: NilValue, Type: c.Type.Elem, Value: earlier, born: cond.True})
				}
			}
		}
	}
	return exact
}

func (c *Cell) count() int {
	n, _ := c.Length.Integer()
	return n
}

// appended is append(list, more...). The new slice shares its items' cells with the old.
func (m *Machine) appended(t *flow.Type, list, more *Value) *Value {
	if m.isOptionList(t, list) {
		return m.Across(list, func(list *Value) *Value { return m.appended(t, list, more) })
	}
	c := m.Allocate(t)
	exact := m.gather(c, list)
	kept := len(c.Items)
	first := c.Value
	exact = m.gather(c, more) && exact
	if first != nil && first != c.Value { // both are of unknown content
		c.Value = m.Changed("append", t, first, c.Value)
	} else if isCopy := first == nil && len(c.Items) == 0; c.Value != nil && !isCopy {
		c.Value = m.Changed("append", t, c.Value)
	}
	if exact && (m.Loop == nil || m.Loop.Unrolled || m.Loop.Call != m.frame.call) {
		c.Length = number(len(c.Items))
		return m.AddressOf(c)
	}
	c.Length = m.Unknown(NumberType)
	c.Length.IsLength, c.Length.NonZero = true, len(c.Items) > kept && m.LengthOf(more).Op == trace.OpConst
	for _, origin := range m.Reached(m.AddressOf(c), 3) {
		c.Length.Origins = MergeOrigins(c.Length.Origins, []trace.Origin{{Event: origin.Event, Column: ""}})
	}
	return m.AddressOf(c)
}

// maxOptionLists is the number of ways to fill a list of options that are kept apart.
const maxOptionLists = 4

// isOptionList reports whether list is one of a few known lists of functions. Each is kept whole, since a loop over
// their union would take one option for all, and so one condition of a query for its whole filter.
//
//	if name != "" { options = append(options, byName(name)) }
func (m *Machine) isOptionList(t *flow.Type, list *Value) bool {
	if list = m.Narrow(list); list.Op != trace.OpChoice || limitFor(t.Elem) != maxTargets {
		return false
	}
	lists := Leaves(list)
	isOpen := func(v *Value) bool { return v.Op != trace.OpZero && (v.Op != trace.OpAddr || !v.Cell.exact()) }
	return len(lists) <= maxOptionLists && !slices.ContainsFunc(lists, isOpen)
}

// reslice is list[low:high].
func (m *Machine) reslice(t *flow.Type, list, low, high *Value) *Value {
	list, low, high = m.Narrow(list), m.Narrow(low), m.Narrow(high)
	if low.IsZeroConst() && high.Op == trace.OpZero {
		return list
	}
	if t.Kind != flow.Slice {
		return m.Unknown(t, list)
	}
	c := m.Allocate(t)
	from, fromKnown := low.Integer()
	to, toKnown := high.Integer()
	if toKnown && to == 0 {
		c.Length = zeroNumber
		return m.AddressOf(c)
	}
	if exact := m.gather(c, list); exact && (fromKnown || low.Op == trace.OpZero) && (toKnown || high.Op == trace.OpZero) {
		if !toKnown {
			to = len(c.Items)
		}
		if 0 <= from && from <= to && to <= len(c.Items) {
			c.Items, c.Length = c.Items[from:to], number(to-from)
			return m.AddressOf(c)
		}
	}
	if c.Value != nil {
		c.Value = m.Changed("slice", t, c.Value)
	}
	c.Length = m.Unknown(NumberType, low, high)
	c.Length.IsLength = true
	return m.AddressOf(c)
}

// Elements lists the items of a slice that may be there on the current path, and says whether there are no others.
func (m *Machine) Elements(list *Value) (values []*Value, complete bool) {
	if list = m.Narrow(list); list.Op == trace.OpZero {
		return nil, true
	}
	c := &Cell{object: new(object), Type: list.Type}
	m.gather(c, list)
	for _, item := range c.Items {
		if m.Meet(item.born, m.Guard) {
			v := m.peekAsBorn(item)
			if v.Op == trace.OpConst && v.Type.Kind == flow.String && len(c.Items) > 1 && !m.Implies(m.Guard, item.born) {
				v = m.Choice(item.born, v, EmptyText) // a name that is only sometimes in the list
			}
			values = append(values, v)
		}
	}
	return values, c.Value == nil
}

// peekAsBorn is an item's value on the paths where it exists.
func (m *Machine) peekAsBorn(item *Cell) *Value {
	return Under(m.Peek(item), m.And(m.Guard, item.born), m.Meet)
}
