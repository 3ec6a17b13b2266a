package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// A trace sees the objects of the traces before it through mirrors, which it makes on demand.
// Only the wiring carries over: pointers, functions, interfaces and handles. Numbers and
// strings may have changed, and come as hints. Earlier traces are read by many at once, and never written.

// mirror is this trace's view of a cell of an earlier one.
func (m *machine) mirror(c *cell) *cell {
	if c.parent != nil && c.key == nil {
		field := m.fieldCell(m.mirror(c.parent), c.name, c.typ)
		if field.origin == nil {
			field.origin = c
		}
		return field
	}
	identity := c
	if c.parent == nil && c.identity != nil {
		identity = c.identity
	}
	if m.program.isGlobal(c) {
		return m.global(c.name, c.typ)
	}
	own := m.mirrors[identity]
	if own == nil {
		own = m.outsideObject(c.typ, c)
		own.identity, own.owner, own.loop, own.name = identity, c.owner, c.loop, c.name
		m.mirrors[identity] = own
	}
	return own
}

func (m *machine) global(name string, t *flow.Type) *cell {
	c := m.globals[name]
	if c != nil {
		return c
	}
	if _, followed := m.program.variables[name]; m.Entry.first && followed {
		c = m.newObject(t)
		c.born, c.owner = cond.True, nil
	} else {
		c = m.outsideObject(t, m.Entry.global(name, m.program))
	}
	c.name, m.globals[name] = name, c
	if text, ok := m.program.embedded[name]; ok {
		c.value = textValue(text)
	}
	return c
}

// inherited is the value that an outside cell had when the trace began.
func (m *machine) inherited(c *cell) *Value {
	var v *Value
	if c.key != nil {
		v = m.anyOf(m.inheritedItems(c.parent, c.key))
	}
	for origin := c.origin; origin != nil && v == nil; origin = origin.origin {
		v = m.adopt(origin.value, 0)
	}
	if v == nil && c.key == nil && c.parent != nil && c.parent.typ.Kind == flow.Struct {
		if record := m.inherited(c.parent); record.op == opRow {
			v = m.field(record, c.name, c.typ)
		}
	}
	if v != nil && v.op == opStruct && v.args[0].op == opRow {
		v = v.args[0]
	}
	isVariable := c.parent == nil && c.name != ""
	switch {
	case isVariable && c.typ.Failure && (v == nil || v.op == opUnknown) && !m.program.mutated[c.name]:
		return m.program.sentinel(c.name)
	case v == nil || v.op == opStruct && c.typ.Kind == flow.Struct:
		v = unknown(c.typ)
	case v.op == opUnknown:
		v = &Value{op: opUnknown, typ: c.typ, hint: v.hint}
	default:
		m.hold(v, c)
		return v
	}
	v.home = c
	return v
}

// hold names a mirrored object after the first location in which it is found.
func (m *machine) hold(v *Value, holder *cell) {
	switch v = v.unboxed(); {
	case v.op == opChoice:
		m.hold(v.args[0], holder)
		m.hold(v.args[1], holder)
	case v.op == opHandle && v.handle.pool == nil:
		v.handle.pool = holder.site()
	case v.op == opAddr && v.cell.holder == nil && !holder.inside(v.cell.root):
		v.cell.holder = holder
	}
}

// inheritedItems lists what earlier traces put in a container, under key if that is given and constant.
func (m *machine) inheritedItems(c *cell, key *Value) []*Value {
	var values []*Value
	for origin := c.origin; origin != nil; origin = origin.origin {
		for _, item := range origin.items {
			if key != nil && key.op == opConst && item.key.op == opConst && item.key.text != key.text && item.parent == origin {
				continue
			}
			if v := m.adopt(item.value, 0); v != nil && v.op != opUnknown && !slices.Contains(values, v) && len(values) < maxAlternatives {
				values = append(values, v)
			}
		}
	}
	return values
}

// adopt translates a value of an earlier trace, or gives nil if nothing of it carries over.
func (m *machine) adopt(v *Value, depth int) *Value {
	if v == nil || depth > 12 {
		return nil
	}
	own, ok := m.adopted[v]
	if !ok {
		own = m.translate(v, depth+1)
		m.adopted[v] = own
	}
	return own
}

func (m *machine) adoptAll(values []*Value, depth int) []*Value {
	own := make([]*Value, len(values))
	for i, v := range values {
		if own[i] = m.adopt(v, depth); own[i] == nil {
			own[i] = unknown(v.typ)
		}
	}
	return own
}

func (m *machine) translate(v *Value, depth int) *Value {
	switch v.op {
	case opConst:
		return &Value{op: opUnknown, typ: v.typ, hint: v}
	case opText:
		return &Value{op: opUnknown, typ: v.typ, hint: concat(m.adoptAll(v.args, depth)...)}
	case opAddr:
		return addressOf(m.mirror(v.cell))
	case opError:
		return &Value{op: opError, typ: v.typ, text: v.text}
	case opRow, opResult:
		if load := m.earlierLoad(v.event); load != nil {
			return &Value{op: v.op, typ: v.typ, text: v.text, event: load, origins: []Origin{{load, v.text}}}
		}
	case opHandle:
		return m.adoptHandle(v, depth)
	case opClosure, opBoxed, opContext, opStruct:
		own := &Value{op: v.op, typ: v.typ, callee: v.callee, bound: v.bound, typeArgs: v.typeArgs, args: m.adoptAll(v.args, depth)}
		if v.op == opStruct {
			if own.names = v.names; v.cell != nil {
				own.cell = m.mirror(v.cell)
			}
		}
		return own
	case opChoice:
		var values []*Value
		for _, leaf := range leaves(v) {
			if own := m.adopt(leaf, depth); own != nil && !slices.Contains(values, own) {
				values = append(values, own)
			}
		}
		if len(values) > 1 && values[0].op == opUnknown {
			return nil
		}
		return m.anyOf(values)
	}
	if own := m.adopt(v.hint, depth); own != nil || v.home == nil {
		return own
	}
	// A pointer that the earlier trace had itself loaded from shared memory.
	return &Value{op: opUnknown, typ: v.typ, home: m.mirror(v.home)}
}

// earlierLoad stands for an earlier trace's read of a table, whose record a listener or a handler has kept.
// A goroutine needs none, as it also runs within the trace that starts it.
func (m *machine) earlierLoad(e *Event) *Event {
	if e.Kind != Read || e.Resource.Store != catalog.Table || m.Entry.spawn != nil || m.Entry.detached {
		return nil
	}
	if m.loads[e] == nil {
		m.loads[e] = &Event{Kind: Read, Index: -1, Call: e.Call, Guard: cond.True, Resource: e.Resource, Label: e.Label, Verb: e.Verb, Query: e.Query, instr: e.instr, Many: true}
	}
	return m.loads[e]
}

// leaves lists the arms of a choice, whatever their conditions.
func leaves(v *Value) []*Value {
	var found []*Value
	v.search(func(v *Value) (bool, bool) {
		if v.op != opChoice && !slices.Contains(found, v) {
			found = append(found, v)
		}
		return len(found) == maxAlternatives, v.op == opChoice
	})
	return found
}
