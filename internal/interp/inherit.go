package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A trace sees the objects of the traces before it through mirrors, which it makes on demand.
// Only the wiring carries over: pointers, functions, interfaces and handles. Numbers and
// strings may have changed, and come as hints. Earlier traces are read by many at once, and never written.

// mirror is this trace's view of a cell of an earlier one.
func (m *Machine) mirror(c *Cell) *Cell {
	if c.Parent != nil && c.Key == nil {
		field := m.FieldCell(m.mirror(c.Parent), c.Name, c.Type)
		if field.origin == nil {
			field.origin = c
		}
		return field
	}
	identity := c
	if c.Parent == nil && c.identity != nil {
		identity = c.identity
	}
	if c.Parent == nil && m.Program.HasVariable(c.Name) {
		return m.global(c.Name, c.Type)
	}
	own := m.mirrors[identity]
	if own == nil {
		own = m.outsideObject(c.Type, c)
		own.identity, own.owner, own.loop, own.Name, own.supposed = identity, c.owner, c.loop, c.Name, c.supposed
		// What the caller of a detached call has kept to itself is still one goroutine's.
		own.Shared = c.Shared || !m.Entry.Detached || (c.owner != m.Entry.Parent && !c.Outside)
		m.mirrors[identity] = own
	}
	return own
}

// LibraryState is a pointer to what a library keeps to itself, once in a process.
func (m *Machine) LibraryState(path string) *Value {
	return m.AddressOf(m.global(path+".state", flow.Unknown))
}

func (m *Machine) global(name string, t *flow.Type) *Cell {
	c := m.globals[name]
	if c != nil {
		return c
	}
	if m.Task.inits != nil && m.Program.HasVariable(name) {
		c = m.newObject(t)
		c.born, c.owner = cond.True, nil
	} else {
		c = m.outsideObject(t, m.Program.global(name, m.Task.scope))
	}
	c.Name, m.globals[name] = name, c
	if text, ok := m.Program.embedded[name]; ok {
		c.Value = TextValue(text)
	}
	return c
}

// inherited is the value that an outside cell had when the trace began.
func (m *Machine) inherited(c *Cell) *Value {
	var v *Value
	if c.Key != nil {
		v = m.AnyOf(m.inheritedItems(c.Parent, c.Key))
	}
	for origin := c.origin; origin != nil && v == nil; origin = origin.origin {
		v = m.adopt(origin.Value)
	}
	if v == nil && c.Key == nil && c.Parent != nil && c.Parent.Type.Kind == flow.Struct {
		if record := m.inherited(c.Parent); record.Op == trace.OpRow {
			v = m.FieldOf(record, c.Name, c.Type)
		}
	}
	if v != nil && v.Op == trace.OpStruct && v.Args[0].Op == trace.OpRow {
		v = v.Args[0]
	}
	if m.hasUnknownSubject(c) {
		v = nil
	}
	v = m.withoutUnset(v, c)
	isVariable := c.Parent == nil && c.Name != ""
	switch {
	case isVariable && (v == nil || v.Op == trace.OpUnknown) && link.IsMiss(c.Name): // it need not be of an interface's type
		return MissError
	case isVariable && c.Type.Failure && (v == nil || v.Op == trace.OpUnknown) && !m.Program.Mutated(c.Name):
		return m.NewValue(Value{Op: trace.OpError, Type: flow.Unknown, Text: c.Name})
	case v == nil || v.Op == trace.OpStruct && c.Type.Kind == flow.Struct:
		v = m.Unknown(c.Type)
	case v.Op == trace.OpUnknown:
		v = m.NewValue(Value{Op: trace.OpUnknown, Type: c.Type, Hint: v.Hint})
	default:
		m.hold(v, c)
		return v
	}
	v.Home = c
	return v
}

// hold names a mirrored object after the first location in which it is found.
func (m *Machine) hold(v *Value, holder *Cell) {
	switch v = v.Unboxed(); {
	case v.Op == trace.OpChoice:
		m.hold(v.Args[0], holder)
		m.hold(v.Args[1], holder)
	case v.Op == trace.OpHandle:
		v.Handle().FoundIn(holder)
	case v.Op == trace.OpAddr && v.Cell.holder == nil && !holder.inside(v.Cell.root):
		v.Cell.holder = holder
	}
}

// inheritedItems lists what earlier traces put in a container, under key if that is given and constant.
func (m *Machine) inheritedItems(c *Cell, key *Value) []*Value {
	var values []*Value
	for origin := c.origin; origin != nil; origin = origin.origin {
		for _, item := range origin.Items {
			if key != nil && key.Op == trace.OpConst && item.Key.Op == trace.OpConst && item.Key.Text != key.Text && item.Parent == origin {
				continue
			}
			if v := m.adopt(item.Value); v != nil && v.Op != trace.OpUnknown && !slices.Contains(values, v) && len(values) < limitOf(v) {
				values = append(values, v)
			}
		}
	}
	return values
}

// carried is the source of a value that is handed over from another trace: what that one has read is this one's input.
func carried(v *Value) trace.Source {
	if len(v.Origins) > 0 {
		return trace.FromInput
	}
	return 0
}

// maxAdoptionDepth bounds how deep a value of an earlier trace is copied.
const maxAdoptionDepth = 12

// adopt translates a value of an earlier trace, or gives nil if nothing of it carries over.
func (m *Machine) adopt(v *Value) *Value {
	if v == nil || m.adopting > maxAdoptionDepth {
		return nil
	}
	own, ok := m.adopted[v]
	if !ok {
		m.adopting++
		own = m.translate(v)
		m.adopting--
		m.adopted[v] = own
	}
	return own
}

func (m *Machine) AdoptAll(values []*Value) []*Value {
	own := make([]*Value, len(values))
	for i, v := range values {
		if own[i] = m.adopt(v); own[i] == nil {
			own[i] = m.Unknown(v.Type).From(v.Source | carried(v))
		}
	}
	return own
}

func (m *Machine) translate(v *Value) *Value {
	switch v.Op {
	case trace.OpConst:
		return m.NewValue(Value{Op: trace.OpUnknown, Type: v.Type, Hint: v})
	case trace.OpText:
		return m.NewValue(Value{Op: trace.OpUnknown, Type: v.Type, Source: v.Source, Hint: m.Concat(m.AdoptAll(v.Args)...)})
	case trace.OpAddr:
		return m.AddressOf(m.mirror(v.Cell))
	case trace.OpError:
		return m.NewValue(Value{Op: trace.OpError, Type: v.Type, Text: v.Text})
	case trace.OpRow, trace.OpResult:
		if load := m.earlierLoad(v.Event); load != nil {
			return m.NewValue(Value{Op: v.Op, Type: v.Type, Text: v.Text, Event: load, Origins: []trace.Origin{{Event: load, Column: v.Text}}})
		}
	case trace.OpHandle:
		return m.host.Adopt(v)
	case trace.OpClosure, trace.OpBoxed, trace.OpContext, trace.OpStruct:
		own := m.NewValue(Value{Op: v.Op, Type: v.Type, Callee: v.Callee, Bound: v.Bound, Args: m.AdoptAll(v.Args)})
		if v.rare != nil {
			own.rare = &rare{names: v.rare.names, typeArgs: v.rare.typeArgs}
		}
		if v.Op == trace.OpStruct && v.Cell != nil {
			own.Cell = m.mirror(v.Cell)
		}
		return own
	case trace.OpChoice:
		var values []*Value
		for _, leaf := range Leaves(v) {
			if own := m.adopt(leaf); own != nil && !slices.Contains(values, own) {
				values = append(values, own)
			}
		}
		if len(values) > 1 && values[0].Op == trace.OpUnknown {
			if v.Type.Kind == flow.String {
				return oldestText(values)
			}
			return nil
		}
		return m.AnyOf(values)
	}
	if own := m.adopt(v.Hint); own != nil || v.Home == nil {
		return own
	}
	// A pointer that the earlier trace had itself loaded from shared memory.
	return m.NewValue(Value{Op: trace.OpUnknown, Type: v.Type, Home: m.mirror(v.Home)})
}

// oldestText is the first of a string's values, given newest first, that says anything. It is the default, and serves as a hint.
func oldestText(values []*Value) *Value {
	for _, v := range slices.Backward(values) {
		if known := v.Known(); known.Op != trace.OpUnknown && !known.IsZeroConst() {
			return v
		}
	}
	return values[len(values)-1]
}

// earlierLoad stands for an earlier trace's read of a table, whose record a listener or a handler has kept.
// A goroutine needs none, as it also runs within the trace that starts it.
func (m *Machine) earlierLoad(e *trace.Event) *trace.Event {
	if e.Kind != trace.Read || e.Resource.Store != state.Table || m.Entry.Spawn != nil || m.Entry.Detached {
		return nil
	}
	if m.loads[e] == nil {
		m.loads[e] = &trace.Event{
			Kind: trace.Read, Index: -1, Call: e.Call, Guard: cond.True, Instr: e.Instr,
			Resource: e.Resource, Label: e.Label, Verb: e.Verb, Query: e.Query, Many: true,
		}
		m.earlierLoads = append(m.earlierLoads, m.loads[e])
	}
	return m.loads[e]
}
