package effects

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// memoryEvent records an access to a shared cell.
func (m *machine) memoryEvent(kind Kind, verb catalog.Verb, c *cell) *Event {
	e := m.emit(kind)
	e.Verb, e.target, e.place = verb, c, c.site()
	e.Resource = Resource{catalog.Memory, c.className()}
	e.Label = shortName(e.Resource.Name)
	for outer := e.place.parent; outer != nil; outer = outer.parent {
		outer.className() // settled now, since rules may not write to cells
	}
	for at := c; at != e.place && e.Key == nil; at = at.up() {
		e.Key = at.key
	}
	return e
}

// shortName drops the import path, and keeps the package's name only before a package variable.
func shortName(class string) string {
	class = class[strings.LastIndexByte(class, '/')+1:]
	if strings.Count(class, ".") > 1 {
		_, class, _ = strings.Cut(class, ".")
	}
	return class
}

func (m *machine) mutable(c *cell) bool {
	if !c.shared {
		return false
	}
	if c.parent == nil && c.name == "" && c.typ.Kind == flow.Struct {
		return false // a copy of a whole object: its fields are read as they are used
	}
	for at := c; !m.program.mutated[at.className()]; at = at.parent {
		if at.parent == nil || at.parent.parent == nil && at.parent.name == "" {
			return false
		}
	}
	return true
}

// resultOf is the value that an access to c gives.
func (m *machine) resultOf(e *Event, c *cell, t *flow.Type) *Value {
	v := &Value{op: opResult, typ: t, event: e, home: c, zeroIsMiss: t.Kind != flow.Struct, origins: []Origin{{e, ""}}}
	if v.hint = hintOf(m.peek(c)); v.hint != nil {
		e.Preset = c.outside && v.hint.unboxed().op == opAddr
		for _, origin := range v.hint.origins {
			// Between this trace's write and its read, others may have written, so only a method run alone relies on it.
			if m.Entry.solo || origin.Event.Resource.Store != catalog.Memory {
				v.origins = mergeOrigins(v.origins, []Origin{origin})
			}
		}
	}
	return v
}

// load reads c. Between two points where goroutines synchronize, one read stands for all.
func (m *machine) load(c *cell) *Value {
	if !m.mutable(c) {
		v := m.peek(c)
		if c.shared && !c.outside {
			m.publish(v, c)
		}
		return v
	}
	if v := c.lastRead; v != nil && c.readEpoch == m.epoch && m.Implies(m.guard, v.event.Guard) {
		return v
	}
	if v := c.lastRead; v != nil && c.typ.Kind == flow.Bool && c.root.name != "" && len(m.held) == 0 && len(v.event.Within) == 0 && !m.Entry.solo && v.event.Call != m.frame.call {
		return v // a switch that nothing guards is a setting, and stays the same within a request
	}
	c.lastRead, c.readEpoch = m.resultOf(m.memoryEvent(Read, catalog.Get, c), c, c.typ), m.epoch
	return c.lastRead
}

func (m *machine) store(c *cell, v *Value) {
	if v = m.narrow(v); c.shared {
		e := m.memoryEvent(Write, catalog.Set, c)
		m.describeWrite(e, v)
		if v.op == opChanged && (v.text == "+" || v.text == "-") && v.args[0] == c.lastRead && c.readEpoch == m.epoch {
			e.Verb, e.Sign = catalog.Add, 1
			if v.text == "-" {
				e.Sign = -1
			}
			e.Sign, e.Part = m.signed(e.Sign, v.args[1])
		}
	}
	m.assign(c, v)
}

func (m *machine) describeWrite(e *Event, v *Value) {
	e.Value, e.Blank = m.frozen(v), m.blank(v, 3)
	m.publish(v, e.target)
}

// frozen is v, with the origins of what it points to now.
func (m *machine) frozen(v *Value) *Value {
	inner := m.narrow(m.narrow(v).unboxed())
	if inner.op == opChoice {
		if origins := m.reached(inner, 4); len(origins) > len(inner.origins) {
			return &Value{op: opChoice, typ: inner.typ, cond: inner.cond, args: inner.args, origins: origins}
		}
	}
	if inner.op != opAddr || inner.cell.outside {
		return inner
	}
	frozen := &Value{op: opAddr, typ: inner.typ, cell: inner.cell, origins: m.reached(inner, 2)}
	if c := inner.cell; c.value != nil {
		held := m.narrow(c.value)
		if held.op == opAddr && held.cell.value != nil {
			held = held.cell.value
		}
		frozen.args, frozen.origins = []*Value{held}, mergeOrigins(frozen.origins, held.origins)
	}
	return frozen
}

// blank reports whether v is nil, or was just made and holds no data yet.
func (m *machine) blank(v *Value, depth int) bool {
	switch v = m.narrow(m.narrow(v).unboxed()); v.op {
	case opZero, opConst:
		return v.isZeroConst()
	case opStruct:
		return v.cell == nil && !slices.ContainsFunc(v.args, func(member *Value) bool { return !m.blank(member, depth) })
	case opAddr:
		c := v.cell
		return depth > 0 && c.allocated && len(c.items) == 0 && (c.value == nil && len(c.fields) == 0 || m.blank(m.peek(c), depth-1))
	case opHandle:
		return v.handle.router != nil && v.handle.router.maker == m.Entry && !v.handle.router.routed
	}
	return v.op == opUnknown && strings.HasPrefix(v.text, "New") && len(v.origins) == 0 && v.home == nil
}

// publish marks what v points to as reachable by other goroutines, through holder.
func (m *machine) publish(v *Value, holder *cell) {
	switch v = m.narrow(m.narrow(v).unboxed()); {
	case v.op == opStruct:
		for _, member := range v.args[1:] {
			m.publish(member, holder)
		}
	case v.op == opChoice:
		for _, alt := range m.alternatives(v) {
			if alt.value.unboxed().op == opAddr {
				m.publish(alt.value, holder)
			}
		}
	case v.op == opAddr, v.op == opHandle && v.handle.router != nil, v.op == opUnknown && v.typ.Kind == flow.Pointer && v.home == nil:
		c := m.placeOf(v, v.typ.Elem)
		if c == nil || c.shared {
			return
		}
		c.shared, c.holder = true, holder
		c.root.name = "" // a variable whose address is published goes by its holder's name
		m.publishWithin(c.root)
	}
}

func (m *machine) publishWithin(c *cell) {
	if c.value != nil && c.value.op != opStruct {
		m.publish(c.value, c)
	}
	for _, inner := range slices.Concat(c.fields, c.items) {
		m.publishWithin(inner)
	}
}

// overwrite lets code that is out of sight write to what v points to.
func (m *machine) overwrite(v, with *Value) {
	m.each(m.narrow(v).unboxed(), func(v *Value) *Value {
		c := m.placeOf(v, v.typ.Elem)
		if c == nil {
			return nil
		}
		if c.typ.Kind == flow.Map && c.shared {
			if held := m.plain(m.peek(c)); held.op == opAddr {
				c = held.cell
			}
		}
		if c.shared && c.typ.Kind == flow.Map {
			m.store(m.item(c, unknown(flow.Unknown), c.typ.Elem), with)
			m.markBulk()
		} else {
			fresh := *with
			fresh.typ, fresh.names, fresh.derived, fresh.cell = c.typ, nil, nil, nil
			if m.store(c, &fresh); c.shared {
				m.markBulk()
			}
		}
		return nil
	})
}

// markBulk notes that the latest write may store any number of things.
func (m *machine) markBulk() { m.Events[len(m.Events)-1].Many = true }

// loosen keeps what was assigned to the object behind v, and makes the rest unknown.
func (m *machine) loosen(v, with *Value) {
	if v = m.narrow(m.narrow(v).unboxed()); v.op == opAddr && !v.cell.shared {
		m.loosenCell(v.cell, with)
	}
}

func (m *machine) loosenCell(c *cell, with *Value) {
	if c.value == nil || c.value.isZeroConst() || c.value.op == opStruct && c.value.args[0].op == opZero {
		c.value = unknown(c.typ, with)
	}
	for _, field := range c.fields {
		m.loosenCell(field, with)
	}
}
