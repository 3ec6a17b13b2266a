package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// maxItems is the number of a container's items that are told apart.
const maxItems = 256

func (m *Machine) makeContainer(t *flow.Type, length *Value) *Value {
	c := m.Allocate(t)
	if t.Kind == flow.Chan {
		c.capacity = length
	} else {
		c.Length = length
	}
	return m.AddressOf(c)
}

// Item is the cell of a container under a key.
func (m *Machine) Item(c *Cell, key *Value, t *flow.Type) *Cell {
	key = m.Narrow(key)
	for _, item := range slices.Backward(c.Items) {
		if m.Same(item.Key, key) {
			return item
		}
	}
	item := m.newCell(c.object, c, t, m.Guard)
	item.Key = key
	if c.Value != nil && !c.Outside && c.Value.Op != trace.OpZero {
		item.Value = m.unlisted(c, key, t)
	}
	if len(c.Items) < maxItems {
		c.Items = m.arena.fields.extend(c.Items, item)
	}
	return item
}

// unlisted is an item of the part of a container that is not known item by item.
func (m *Machine) unlisted(c *Cell, key *Value, t *flow.Type) *Value {
	v := m.Unknown(t, c.Value, key)
	v.Text = "[]"
	return v
}

// candidates lists the items that may be the one under key, newest first, and says whether the last certainly is.
func (m *Machine) candidates(c *Cell, key *Value) (items []*Cell, certain bool) {
	for _, item := range slices.Backward(c.Items) {
		switch {
		case key != nil && item.Parent == c && m.Same(item.Key, key):
			return append(items, item), true
		case key != nil && item.Parent == c && item.Key.Op == trace.OpConst && key.Op == trace.OpConst:
		default:
			items = append(items, item)
		}
	}
	return items, false
}

// index is the address of an element of a slice or an array.
func (m *Machine) index(list, index *Value, t *flow.Type) *Value {
	index = m.Narrow(index)
	return m.Each(list, func(list *Value) *Value {
		c := m.PlaceOf(list, list.Type)
		if c == nil {
			return nil
		}
		if c.Outside || len(c.Items) == 0 {
			return m.AddressOf(m.Item(c, index, t))
		}
		if i, ok := index.Integer(); ok && c.exact() && i >= 0 && i < len(c.Items) && c.Items[0].Parent != c {
			return m.AddressOf(c.Items[i])
		}
		mayBeAny := func(item *Cell) bool { return item.Key.Op != trace.OpConst }
		if index.Op == trace.OpConst && c.exact() && c.Items[0].Parent == c && !slices.ContainsFunc(c.Items, mayBeAny) {
			return m.AddressOf(m.Item(c, index, t))
		}
		var addresses []*Value
		for _, item := range c.Items {
			if m.Same(item.Key, index) && index.Op != trace.OpConst {
				return m.AddressOf(item)
			}
			addresses = append(addresses, m.AddressOf(item))
		}
		other := func() *Value { return m.AddressOf(m.PlaceOf(m.Unknown(flow.Unknown, list), t)) }
		if t.Kind == flow.Bool && !c.exact() { // some flags are raised, and the rest are not
			addresses = append(addresses, other())
		}
		return m.AnyOf(m.widened(addresses, t, other))
	})
}

func (c *Cell) exact() bool { return c.Length != nil && c.Length.Op == trace.OpConst }

// lookup reads a map, and gives the value and whether it is there. A nil key picks any entry.
func (m *Machine) lookup(container, key *Value, t *flow.Type) *Value {
	return m.Each(container, func(container *Value) *Value {
		if record := m.asRecord(container); record != nil && key != nil && m.Plain(key).Op == trace.OpConst {
			return m.Tuple(m.FieldOf(record, m.Plain(key).Text, t), m.Boolean(m.IsZero(container).Not()))
		}
		c := m.PlaceOf(container, container.Type)
		if c == nil {
			return m.Tuple(m.ZeroOf(t), falseValue)
		}
		if !c.Shared {
			return m.lookupLocal(c, key, t)
		}
		if key == nil {
			key = m.Unknown(flow.Unknown)
		} else if c.Outside && m.isLoaded(key) {
			if found := m.lookupConstant(c, key, t); found != nil {
				return found
			}
		}
		v := m.load(m.Item(c, key, t))
		if v.Op == trace.OpResult && v.Home != nil {
			v.Event.Key = m.Term(key)
			return m.Tuple(v, m.Boolean(m.Missing(v.Event).Not()))
		}
		if isData(t) && m.isLoaded(m.Tuple(container, key)) {
			return m.tabulated(v, container, key)
		}
		return m.Tuple(v, m.Boolean(m.relate(trace.Free, v, key)))
	})
}

// asRecord is a map that holds a loaded row, or the fields of a key, as that record. It is nil for any other map.
func (m *Machine) asRecord(v *Value) *Value {
	switch {
	case v.Op == trace.OpRow:
		return v
	case v.Op != trace.OpResult || v.Event.Resource.Store != state.Keys || v.Event.InProcess || v.Cell != nil:
		return nil
	}
	return m.derive(v, "(record)", func() *Value { return m.NewValue(Value{Op: trace.OpRow, Event: v.Event, Origins: v.Origins}) })
}

// tabulated is what a table that never changes holds for loaded data. It is a function of that data, as in allowed[order.State].
func (m *Machine) tabulated(item, table, key *Value) *Value {
	v := m.Unknown(item.Type, table, key)
	v.Hint = hintOf(item)
	return m.Tuple(v, m.Unknown(BoolType, table, key))
}

func (m *Machine) lookupLocal(c *Cell, key *Value, t *flow.Type) *Value {
	if key != nil {
		key = m.Narrow(key)
	}
	result := m.Tuple(m.ZeroOf(t), falseValue)
	if c.Value != nil && c.Value.Op != trace.OpZero {
		at := key
		if at == nil {
			at = NilValue
		}
		v := m.unlisted(c, at, t)
		result = m.Tuple(v, m.Unknown(BoolType, v))
	}
	items, certain := m.candidates(c, key)
	if limit := limitFor(t); len(items) > limit {
		items, certain, result = items[:limit], false, m.Tuple(m.Unknown(t), m.Unknown(BoolType))
	}
	for i, item := range slices.Backward(items) {
		when := item.born
		if (!certain || i < len(items)-1) && (key != nil || result.Args[1] != falseValue) {
			when = m.And(when, m.newAtom(atom{relation: trace.Equal, x: item.Key, y: OrNil(key)}))
		}
		result = m.Choice(when, m.Tuple(m.Peek(item), TrueValue), result)
	}
	if m.Loop != nil && key != nil && !certain {
		// An earlier iteration may have stored it.
		result = m.Choice(m.Undecided(), m.Tuple(m.Unknown(t), TrueValue), result)
	}
	return result
}

func OrNil(v *Value) *Value {
	if v == nil {
		return NilValue
	}
	return v
}

func (m *Machine) update(container, key, v *Value) {
	m.Each(container, func(container *Value) *Value {
		if c := m.PlaceOf(container, container.Type); c != nil {
			item := m.Item(c, key, c.Type.Elem)
			if !c.Shared {
				item.born = m.Either(item.born, m.Guard, c.born)
			}
			m.Store(item, v)
		}
		return nil
	})
}

// remove deletes a key, or with a nil key everything.
func (m *Machine) remove(container, key *Value) {
	m.Each(container, func(container *Value) *Value {
		switch c := m.PlaceOf(container, container.Type); {
		case c == nil:
		case !c.Shared:
			m.removeLocal(c, key)
		case key == nil:
			m.MemoryEvent(trace.Write, state.Clear, c).Blank = true
		default:
			item := m.Item(c, key, c.Type.Elem)
			m.MemoryEvent(trace.Write, state.Delete, item)
			item.lastRead = nil
		}
		return nil
	})
}

func (m *Machine) removeLocal(c *Cell, key *Value) {
	if key == nil {
		return
	}
	if c.Value != nil {
		c.Value = m.Changed("delete", c.Type, c.Value)
	}
	switch items, certain := m.candidates(c, m.Narrow(key)); {
	case certain:
		gone := items[len(items)-1]
		gone.born = m.And(gone.born, m.Guard.Not())
	case len(items) > 0 && c.Value == nil && m.Loop != nil: // any number of them may go
		c.Value, c.Items = m.Opaque(c.Type, "delete", nil), nil
	}
}

// Edited is v, unless that is a loaded map whose entries have since been changed in place. Then it is what has become of that.
//
//	row.Labels[key] = value
func (m *Machine) Edited(v *Value) *Value {
	if v.Op != trace.OpResult || v.Type.Kind != flow.Map || v.Cell == nil || v.Cell.Shared {
		return v
	}
	if v.Cell.Value.Op == trace.OpChanged || v.Cell.hasAssignedItem() {
		return m.Changed("update", v.Type, v)
	}
	return v
}

func (c *Cell) hasAssignedItem() bool {
	return slices.ContainsFunc(c.Items, func(item *Cell) bool { return item.assigned })
}

func (m *Machine) Changed(operator string, t *flow.Type, args ...*Value) *Value {
	v := m.Compose(trace.OpChanged, t, args...)
	v.Text = operator
	return v
}

// MapEntry is an item of a map with a constant key.
type MapEntry struct {
	Key   string
	Value *Value
}

// Entries lists the items of a map that may be there on the current path.
func (m *Machine) Entries(c *Cell) (entries []MapEntry, complete bool) {
	complete = !c.Outside && (c.Value == nil || c.Value.Op == trace.OpZero)
	for _, item := range c.Items {
		if key := m.Plain(item.Key); key.Op != trace.OpConst {
			complete = false
		} else if m.Meet(item.born, m.Guard) {
			entries = append(entries, MapEntry{key.Text, m.peekAsBorn(item)})
		}
	}
	return entries, complete
}
