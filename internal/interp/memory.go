package interp

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// MemoryEvent records an access to a shared cell.
func (m *Machine) MemoryEvent(kind trace.Kind, verb state.Verb, c *Cell) *trace.Event {
	e := m.Emit(kind)
	e.Verb, e.Target, e.Named = verb, m.Locate(c), m.Locate(c.Site())
	e.Resource = trace.Resource{Store: state.Memory, Name: c.ClassName()}
	e.Label = ShortName(e.Resource.Name)
	for at := c; at != c.Site() && e.Key == nil; at = at.up() {
		e.Key = m.Term(at.Key)
	}
	return e
}

// ShortName drops the import path, and keeps the package's name only before a package variable.
func ShortName(class string) string {
	class = class[strings.LastIndexByte(class, '/')+1:]
	if strings.Count(class, ".") > 1 {
		_, class, _ = strings.Cut(class, ".")
	}
	return class
}

func (m *Machine) mutable(c *Cell) bool {
	if !c.Shared || m.inMiddleware {
		return false
	}
	if c.Parent == nil && c.Name == "" && c.Type.Kind == flow.Struct {
		return false // a copy of a whole object: its fields are read as they are used
	}
	for at := c; !m.Program.Mutated(at.ClassName()); at = at.Parent {
		if at.Parent == nil || at.Parent.Parent == nil && at.Parent.Name == "" {
			return false
		}
	}
	return true
}

// ResultOf is the value that an access to c gives. e is nil for one that the trace does not record.
func (m *Machine) ResultOf(e *trace.Event, c *Cell, t *flow.Type) *Value {
	v := m.NewValue(Value{Op: trace.OpUnknown, Type: t, Home: c})
	if e != nil {
		v.Op, v.Event, v.ZeroIsMiss, v.Origins = trace.OpResult, e, t.Kind != flow.Struct, []trace.Origin{{Event: e}}
	}
	if v.Hint = hintOf(m.Peek(c)); v.Hint != nil {
		for _, origin := range v.Hint.Origins {
			// Between this trace's write and its read, others may have written, so only a method run alone relies on it.
			if m.Entry.Solo || origin.Event.Resource.Store != state.Memory {
				v.Origins = MergeOrigins(v.Origins, []trace.Origin{origin})
			}
		}
	}
	return v
}

// load reads c. Between two points where goroutines synchronize, one read stands for all.
func (m *Machine) load(c *Cell) *Value {
	if !m.mutable(c) {
		v := m.Peek(c)
		if c.Shared && !c.Outside {
			m.Publish(v, c)
		}
		return v
	}
	if v := c.lastRead; v != nil && c.readEpoch == m.Epoch && m.Implies(m.Guard, v.Event.Guard) {
		return v
	}
	isUnlockedFlag := c.Type.Kind == flow.Bool && c.root.Name != "" && len(m.held) == 0 && !m.Entry.Solo
	if v := c.lastRead; v != nil && isUnlockedFlag && len(v.Event.Within) == 0 && v.Event.Call != m.frame.call {
		return v // a switch that nothing guards is a setting, and stays the same within a request
	}
	if m.reads[m.frame.instr]++; m.reads[m.frame.instr] > maxRepeats && !m.Entry.Solo {
		return m.ResultOf(nil, c, c.Type)
	}
	c.lastRead, c.readEpoch = m.ResultOf(m.MemoryEvent(trace.Read, state.Get, c), c, c.Type), m.Epoch
	return c.lastRead
}

func (m *Machine) Store(c *Cell, v *Value) {
	if v = m.Narrow(v); c.Shared && !m.inMiddleware {
		e := m.MemoryEvent(trace.Write, state.Set, c)
		m.DescribeWrite(e, c, v)
		if v.Op == trace.OpChanged && (v.Text == "+" || v.Text == "-") && v.Args[0] == c.lastRead && c.readEpoch == m.Epoch {
			e.Verb, e.Sign = state.Add, 1
			if v.Text == "-" {
				e.Sign = -1
			}
			e.Sign, e.Part = m.Signed(e.Sign, v.Args[1])
		}
	}
	m.Assign(c, v)
}

func (m *Machine) DescribeWrite(e *trace.Event, c *Cell, v *Value) {
	e.Value, e.Blank = m.Frozen(v), m.Blank(v, 3)
	m.Publish(v, c)
}

// Blank reports whether v is nil, or was just made and holds no data yet.
func (m *Machine) Blank(v *Value, depth int) bool {
	switch v = m.Narrow(m.Narrow(v).Unboxed()); v.Op {
	case trace.OpZero, trace.OpConst:
		return v.IsZeroConst()
	case trace.OpStruct:
		return v.Cell == nil && !slices.ContainsFunc(v.Args, func(member *Value) bool { return !m.Blank(member, depth) })
	case trace.OpAddr:
		c := v.Cell
		return depth > 0 && c.Allocated && len(c.Items) == 0 && (c.Value == nil && len(c.Fields) == 0 || m.Blank(m.Peek(c), depth-1))
	case trace.OpHandle:
		return v.Handle().Blank(m.Entry)
	}
	return v.Op == trace.OpUnknown && strings.HasPrefix(v.Text, "New") && len(v.Origins) == 0 && v.Home == nil
}

// Publish marks what v points to as reachable by other goroutines, through holder.
func (m *Machine) Publish(v *Value, holder *Cell) {
	switch v = m.Narrow(m.Narrow(v).Unboxed()); {
	case v.Op == trace.OpStruct:
		for _, member := range v.Args[1:] {
			m.Publish(member, holder)
		}
	case v.Op == trace.OpChoice:
		for _, alt := range m.Alternatives(v) {
			if alt.Value.Unboxed().Op == trace.OpAddr {
				m.Publish(alt.Value, holder)
			}
		}
	case v.Op == trace.OpAddr, v.Op == trace.OpHandle && v.Handle().Fillable(), v.Op == trace.OpUnknown && v.Type.Kind == flow.Pointer && v.Home == nil:
		c := m.PlaceOf(v, v.Type.Elem)
		if c == nil || c.Shared {
			return
		}
		c.Shared, c.holder = true, holder
		c.root.Name = "" // a variable whose address is published goes by its holder's name
		m.publishWithin(c.root)
	}
}

func (m *Machine) publishWithin(c *Cell) {
	if c.Value != nil && c.Value.Op != trace.OpStruct {
		m.Publish(c.Value, c)
	}
	for _, inner := range slices.Concat(c.Fields, c.Items) {
		m.publishWithin(inner)
	}
}

// Overwrite lets code that is out of sight write to what v points to.
func (m *Machine) Overwrite(v, with *Value) {
	m.Each(m.Narrow(v).Unboxed(), func(v *Value) *Value {
		c := m.PlaceOf(v, v.Type.Elem)
		if c == nil {
			return nil
		}
		if target := m.boxedPointer(c); target != nil { // as in json.Unmarshal(body, &result), where result is any
			m.Overwrite(target, with)
			return nil
		}
		if c.Type.Kind == flow.Map && c.Shared {
			if held := m.Plain(m.Peek(c)); held.Op == trace.OpAddr {
				c = held.Cell
			}
		}
		if c.Shared && c.Type.Kind == flow.Map {
			m.Store(m.Item(c, m.Unknown(flow.Unknown), c.Type.Elem), with)
			m.MarkBulk()
		} else {
			fresh := *with
			fresh.Type, fresh.rare, fresh.notes, fresh.Cell = c.Type, nil, nil, nil
			if m.Store(c, &fresh); c.Shared {
				m.MarkBulk()
			}
		}
		return nil
	})
}

// boxedPointer is the pointer to data that an interface variable holds, or nil.
func (m *Machine) boxedPointer(c *Cell) *Value {
	if c.Shared || c.Value == nil || c.Type.Kind != flow.Interface {
		return nil
	}
	if held := m.Narrow(m.Narrow(c.Value).Unboxed()); held.Op == trace.OpAddr && held.Cell.Type.Kind != flow.Interface {
		return m.Narrow(c.Value)
	}
	return nil
}

// MarkBulk notes that the latest write may store any number of things.
func (m *Machine) MarkBulk() {
	if !m.inMiddleware {
		m.Events[len(m.Events)-1].Many = true
	}
}
