package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

func (m *Machine) operand(ref flow.Ref) *Value {
	f := m.frame
	if ref >= 0 {
		if v := f.registers[ref]; v != nil {
			return v
		}
		// Its instruction ran on no path, or gave nothing.
		t := flow.Unknown
		if int(ref) >= f.first {
			t = f.body.Instrs[int(ref)-f.first].Type
		}
		f.registers[ref] = m.Unknown(t)
		return f.registers[ref]
	}
	o := f.fn.Package().Operands[^ref]
	if o.Kind == flow.Variable {
		return m.AddressOf(m.global(o.Text, o.Type))
	}
	v := m.Program.operands[f.fn.Unit.Index][^ref]
	if len(o.TypeArgs) > 0 || len(f.typeArgs) > 0 && v.Op == trace.OpClosure && v.Callee.Fn != nil && v.Callee.Fn.Literal {
		v = m.NewValue(Value{Op: trace.OpClosure, Type: v.Type, Callee: v.Callee, rare: &rare{typeArgs: f.typeArgs}})
		if len(o.TypeArgs) > 0 {
			v.rare.typeArgs = (&flow.Type{Kind: flow.Results, Elem: flow.Unknown, Args: o.TypeArgs}).With(f.typeArgs).Args
		}
	} else if o.Kind == flow.ZeroValue && len(f.typeArgs) > 0 {
		return m.ZeroOf(o.Type.With(f.typeArgs))
	}
	return v
}

// operands evaluates values that are handed on, and notes the functions among them, which may be called from anywhere.
func (m *Machine) operands(refs []flow.Ref) []*Value {
	values := m.arena.lists.take(len(refs))
	for i, ref := range refs {
		values[i] = m.handed(ref)
	}
	return values
}

func (m *Machine) handed(ref flow.Ref) *Value {
	v := m.operand(ref)
	if ref < 0 && v.Op == trace.OpClosure {
		m.escape(v)
	}
	return v
}

// execute runs an instruction that does not end its block, and returns its result, if it has one.
func (m *Machine) execute(in *flow.Instr) *Value {
	t := in.Type.With(m.frame.typeArgs)
	switch in.Op {
	case flow.Call:
		return m.Call(m.operand(in.Args[0]), m.operands(in.Args[1:]), t)
	case flow.Go:
		m.Spawn(m.operand(in.Args[0]), m.operands(in.Args[1:]))
	case flow.Defer:
		m.frame.deferrals = append(m.frame.deferrals, deferred{
			&trace.Deferral{Call: m.frame.call, Guard: m.Guard, Index: len(m.Events), Instr: in}, m.operand(in.Args[0]), m.operands(in.Args[1:]),
		})
	case flow.Closure, flow.Bind:
		target := m.operand(in.Args[0])
		v := m.NewValue(Value{Op: trace.OpClosure, Type: t, Callee: target.Callee, Bound: in.Op == flow.Bind, Args: m.operands(in.Args[1:])})
		v.rare = &rare{typeArgs: target.details().typeArgs, maker: m.frame.call}
		m.escape(v)
		return v
	case flow.Send:
		m.send(m.operand(in.Args[0]), m.handed(in.Args[1]))
	case flow.Receive:
		return m.receive(m.operand(in.Args[0]), t)
	case flow.Select:
		return m.selectCase(in, t)
	case flow.Alloc, flow.Make, flow.Load, flow.Store, flow.FieldAddr, flow.IndexAddr, flow.Lookup, flow.MapUpdate, flow.Next:
		return m.executeMemory(in, t)
	default:
		return m.compute(in, t)
	}
	return nil
}

func (m *Machine) executeMemory(in *flow.Instr, t *flow.Type) *Value {
	switch in.Op {
	case flow.Alloc:
		c := m.Allocate(t)
		if t.Kind != flow.Struct && t.Kind != flow.Array {
			c.Name = in.Name
		}
		return m.AddressOf(c)
	case flow.Make:
		if len(in.Args) == 0 {
			return m.makeContainer(t, nil)
		}
		return m.makeContainer(t, m.Narrow(m.operand(in.Args[0])))
	}
	x := m.operand(in.Args[0])
	switch in.Op {
	case flow.Load:
		return m.loadThrough(x, t)
	case flow.Store:
		v := m.handed(in.Args[1])
		m.Through(x, v.Type, func(c *Cell) *Value {
			m.Store(c, v)
			return nil
		})
	case flow.FieldAddr:
		return m.fieldAddress(x, in.Name, t)
	case flow.IndexAddr:
		return m.index(x, m.operand(in.Args[1]), t)
	case flow.MapUpdate:
		m.update(x, m.operand(in.Args[1]), m.handed(in.Args[2]))
	case flow.Lookup:
		if t.Kind == flow.Results {
			return m.lookup(x, m.operand(in.Args[1]), t.Args[0])
		}
		return member(m.lookup(x, m.operand(in.Args[1]), t), 0)
	case flow.Next:
		if x.Type.Kind == flow.String {
			return m.Opaque(t, "range", []*Value{x})
		}
		found := m.lookup(x, nil, t.Args[2])
		if found == nil {
			return nil
		}
		return m.Tuple(found.Args[1], m.Unknown(t.Args[1], x, found.Args[0]), found.Args[0])
	}
	return nil
}

// loadThrough loads through a pointer. Data behind a pointer that was read from shared memory derives from that read.
func (m *Machine) loadThrough(pointer *Value, t *flow.Type) *Value {
	v := m.Across(pointer, func(pointer *Value) *Value { return m.Through(pointer, t, m.load) })
	pointer = m.Narrow(pointer)
	cameFromMemory := len(pointer.Origins) > 0 && pointer.Origins[0].Event.Resource.Store == state.Memory
	if v == nil || !isData(t) || !cameFromMemory || v.Op == trace.OpResult || len(v.Origins) > 0 {
		return v
	}
	if v.Op == trace.OpStruct && v.Cell != nil {
		return m.NewValue(Value{Op: trace.OpStruct, Type: t, Cell: v.Cell, Args: v.Args, Origins: pointer.Origins})
	}
	if v.Home == nil && (v.Op != trace.OpAddr || !v.Cell.Outside) {
		return v
	}
	return m.NewValue(Value{Op: trace.OpField, Type: t, Args: []*Value{pointer, v}, Hint: v, Home: v.Home, Origins: pointer.Origins})
}

// isData reports whether a value of a type is plain data, and no way to an object or to code.
func isData(t *flow.Type) bool {
	return t.Kind != flow.Pointer && t.Kind != flow.Interface && t.Kind != flow.Signature && t.Kind != flow.Chan
}

// Through applies f to each cell to which a pointer may point. Behind a handle is the handle itself.
func (m *Machine) Through(pointer *Value, t *flow.Type, f func(*Cell) *Value) *Value {
	if pointer.Op == trace.OpAddr {
		return f(pointer.Cell)
	}
	return m.Each(pointer, func(pointer *Value) *Value {
		if pointer.Op == trace.OpHandle {
			return pointer
		}
		if c := m.PlaceOf(pointer, t); c != nil {
			return f(c)
		}
		return nil
	})
}

func (m *Machine) fieldAddress(pointer *Value, name string, t *flow.Type) *Value {
	if pointer.Op == trace.OpAddr {
		return m.AddressOf(m.FieldCell(pointer.Cell, name, t))
	}
	return m.Across(pointer, func(pointer *Value) *Value {
		if address := m.host.FieldAddress(pointer, name, t); address != nil {
			return address
		}
		c := m.PlaceOf(pointer, pointer.Type.Elem)
		if c == nil {
			return nil
		}
		if c.Outside && pointer.Op == trace.OpResult {
			return m.NewValue(Value{Op: trace.OpAddr, Type: flow.Unknown, Cell: m.FieldCell(c, name, t), Origins: pointer.Origins})
		}
		return m.AddressOf(m.FieldCell(c, name, t))
	})
}

func member(v *Value, i int) *Value {
	if v == nil || v.Op != trace.OpTuple || i >= len(v.Args) {
		return nil
	}
	return v.Args[i]
}

func (m *Machine) compute(in *flow.Instr, t *flow.Type) *Value {
	switch in.Op {
	case flow.Havoc:
		return m.Opaque(t, "", m.operands(in.Args))
	case flow.Composite:
		members, names := []*Value{m.ZeroOf(t)}, make([]string, len(in.Args)/2)
		for i := range names {
			names[i], members = m.operand(in.Args[2*i]).Text, append(members, m.handed(in.Args[2*i+1]))
		}
		return m.Compose(trace.OpStruct, t, members...).withNames(names)
	}
	x := m.handed(in.Args[0])
	switch in.Op {
	case flow.Extract:
		return member(x, int(in.Args[1]))
	case flow.FieldOf:
		if x = m.Narrow(x); x.Op != trace.OpRow {
			if field := m.host.Field(x, in.Name, t); field != nil {
				return field
			}
		}
		return m.FieldOf(x, in.Name, t)
	case flow.Index:
		if x = m.Narrow(x); x.Op == trace.OpStruct && len(x.Names()) > 0 {
			if i := slices.Index(x.Names(), m.Narrow(m.operand(in.Args[1])).Text); i >= 0 {
				return x.Args[i+1]
			}
			return m.AnyOf(x.Args[1:])
		}
		return m.Unknown(t, x)
	case flow.Binary:
		return m.Binary(in.Name, t, x, m.operand(in.Args[1]))
	case flow.Unary:
		return m.unary(in.Name, t, x)
	case flow.Box:
		return m.Compose(trace.OpBoxed, t, m.Narrow(x))
	case flow.Assert:
		if t.Kind == flow.Results {
			return m.assert(x, t.Args[0])
		}
		return m.Each(x, func(x *Value) *Value { return member(m.assert(x, t), 0) })
	case flow.TypeSwitch:
		return m.typeSwitch(x, t)
	case flow.Reslice:
		return m.reslice(t, x, m.operand(in.Args[1]), m.operand(in.Args[2]))
	}
	return x
}
