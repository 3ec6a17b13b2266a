package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

func (m *machine) operand(ref flow.Ref) *Value {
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
		f.registers[ref] = unknown(t)
		return f.registers[ref]
	}
	o := f.fn.Package().Operands[^ref]
	if o.Kind == flow.Variable {
		return addressOf(m.global(o.Text, o.Type))
	}
	v := f.fn.unit.values[^ref]
	if len(o.TypeArgs) > 0 || len(f.typeArgs) > 0 && v.op == opClosure && v.callee.fn != nil && v.callee.fn.Literal {
		v = &Value{op: opClosure, typ: v.typ, callee: v.callee, typeArgs: f.typeArgs}
		if len(o.TypeArgs) > 0 {
			v.typeArgs = (&flow.Type{Kind: flow.Results, Elem: flow.Unknown, Args: o.TypeArgs}).With(f.typeArgs).Args
		}
	} else if o.Kind == flow.ZeroValue && len(f.typeArgs) > 0 {
		return zeroOf(o.Type.With(f.typeArgs))
	}
	return v
}

// operands evaluates values that are handed on, and notes the functions among them, which may be called from anywhere.
func (m *machine) operands(refs []flow.Ref) []*Value {
	values := make([]*Value, len(refs))
	for i, ref := range refs {
		values[i] = m.handed(ref)
	}
	return values
}

func (m *machine) handed(ref flow.Ref) *Value {
	v := m.operand(ref)
	if ref < 0 && v.op == opClosure {
		m.escape(v)
	}
	return v
}

// execute runs an instruction that does not end its block, and returns its result, if it has one.
func (m *machine) execute(in *flow.Instr) *Value {
	t := in.Type.With(m.frame.typeArgs)
	switch in.Op {
	case flow.Call:
		return m.call(m.operand(in.Args[0]), m.operands(in.Args[1:]), t)
	case flow.Go:
		m.spawn(m.operand(in.Args[0]), m.operands(in.Args[1:]))
	case flow.Defer:
		m.frame.deferrals = append(m.frame.deferrals, &Deferral{
			Call: m.frame.call, Guard: m.guard, Index: len(m.Events), instr: in, callee: m.operand(in.Args[0]), args: m.operands(in.Args[1:]),
		})
	case flow.Closure, flow.Bind:
		target := m.operand(in.Args[0])
		v := &Value{op: opClosure, typ: t, callee: target.callee, typeArgs: target.typeArgs, maker: m.frame.call, bound: in.Op == flow.Bind, args: m.operands(in.Args[1:])}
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

func (m *machine) executeMemory(in *flow.Instr, t *flow.Type) *Value {
	switch in.Op {
	case flow.Alloc:
		c := m.allocate(t)
		if t.Kind != flow.Struct && t.Kind != flow.Array {
			c.name = in.Name
		}
		return addressOf(c)
	case flow.Make:
		if len(in.Args) == 0 {
			return m.makeContainer(t, nil)
		}
		return m.makeContainer(t, m.narrow(m.operand(in.Args[0])))
	}
	x := m.operand(in.Args[0])
	switch in.Op {
	case flow.Load:
		return m.loadThrough(x, t)
	case flow.Store:
		v := m.handed(in.Args[1])
		m.through(x, v.typ, func(c *cell) *Value {
			m.store(c, v)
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
		if x.typ.Kind == flow.String {
			return m.opaque(t, "range", []*Value{x})
		}
		found := m.lookup(x, nil, t.Args[2])
		if found == nil {
			return nil
		}
		return tuple(found.args[1], unknown(t.Args[1], x, found.args[0]), found.args[0])
	}
	return nil
}

// loadThrough loads through a pointer. Data behind a pointer that was read from shared memory derives from that read.
func (m *machine) loadThrough(pointer *Value, t *flow.Type) *Value {
	v := m.across(pointer, func(pointer *Value) *Value { return m.through(pointer, t, m.load) })
	pointer = m.narrow(pointer)
	isData := t.Kind != flow.Pointer && t.Kind != flow.Interface && t.Kind != flow.Signature && t.Kind != flow.Chan
	if v == nil || !isData || len(pointer.origins) == 0 || pointer.origins[0].Event.Resource.Store != catalog.Memory || v.op == opResult || len(v.origins) > 0 {
		return v
	}
	if v.op == opStruct && v.cell != nil {
		return &Value{op: opStruct, typ: t, cell: v.cell, args: v.args, origins: pointer.origins}
	}
	if v.home == nil && (v.op != opAddr || !v.cell.outside) {
		return v
	}
	return &Value{op: opField, typ: t, args: []*Value{pointer, v}, hint: v, home: v.home, origins: pointer.origins}
}

// through applies f to each cell to which a pointer may point. Behind a handle is the handle itself.
func (m *machine) through(pointer *Value, t *flow.Type, f func(*cell) *Value) *Value {
	if pointer.op == opAddr {
		return f(pointer.cell)
	}
	return m.each(pointer, func(pointer *Value) *Value {
		if pointer.op == opHandle {
			return pointer
		}
		if c := m.placeOf(pointer, t); c != nil {
			return f(c)
		}
		return nil
	})
}

func (m *machine) fieldAddress(pointer *Value, name string, t *flow.Type) *Value {
	if pointer.op == opAddr {
		return addressOf(m.fieldCell(pointer.cell, name, t))
	}
	return m.across(pointer, func(pointer *Value) *Value {
		if h := m.asHandle(pointer); h != nil {
			field := m.handleField(h, name, t)
			if field == h {
				return h
			}
			if h.handle.fields == nil {
				h.handle.fields = m.allocate(flow.Unknown)
			}
			c := m.fieldCell(h.handle.fields, name, t)
			if c.value == nil || h.handle.event == nil {
				c.value = field
			}
			return addressOf(c)
		}
		c := m.placeOf(pointer, pointer.typ.Elem)
		if c == nil {
			return nil
		}
		if c.outside && pointer.op == opResult {
			return &Value{op: opAddr, typ: flow.Unknown, cell: m.fieldCell(c, name, t), origins: pointer.origins}
		}
		return addressOf(m.fieldCell(c, name, t))
	})
}

func member(v *Value, i int) *Value {
	if v == nil || v.op != opTuple || i >= len(v.args) {
		return nil
	}
	return v.args[i]
}

func (m *machine) compute(in *flow.Instr, t *flow.Type) *Value {
	switch in.Op {
	case flow.Havoc:
		return m.opaque(t, "", m.operands(in.Args))
	case flow.Composite:
		members, names := []*Value{zeroOf(t)}, make([]string, len(in.Args)/2)
		for i := range names {
			names[i], members = m.operand(in.Args[2*i]).text, append(members, m.handed(in.Args[2*i+1]))
		}
		v := compose(opStruct, t, members...)
		v.names = names
		return v
	}
	x := m.handed(in.Args[0])
	switch in.Op {
	case flow.Extract:
		return member(x, int(in.Args[1]))
	case flow.FieldOf:
		if h := m.asHandle(m.narrow(x)); h != nil {
			x = h
		}
		return m.field(m.narrow(x), in.Name, t)
	case flow.Index:
		if x = m.narrow(x); x.op == opStruct && len(x.names) > 0 {
			if i := slices.Index(x.names, m.narrow(m.operand(in.Args[1])).text); i >= 0 {
				return x.args[i+1]
			}
			return m.anyOf(x.args[1:min(len(x.args), maxAlternatives)])
		}
		return unknown(t, x)
	case flow.Binary:
		return m.binary(in.Name, t, x, m.operand(in.Args[1]))
	case flow.Unary:
		return m.unary(in.Name, t, x)
	case flow.Box:
		return compose(opBoxed, t, m.narrow(x))
	case flow.Assert:
		if t.Kind == flow.Results {
			return m.assert(x, t.Args[0])
		}
		return m.each(x, func(x *Value) *Value { return member(m.assert(x, t), 0) })
	case flow.TypeSwitch:
		return m.typeSwitch(x, t)
	case flow.Reslice:
		return m.reslice(t, x, m.operand(in.Args[1]), m.operand(in.Args[2]))
	}
	return x
}
