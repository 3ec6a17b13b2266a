package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// call calls a function value. t is the type of the result, which is nil only if there is none.
func (m *machine) call(fn *Value, args []*Value, t *flow.Type) *Value {
	if fn.op == opClosure {
		return m.callClosure(fn, args, t)
	}
	return m.eachKnown(fn, func(fn *Value) *Value {
		switch fn = fn.unboxed(); fn.op {
		case opClosure:
			return m.callClosure(fn, args, t)
		case opZero:
			return nil
		}
		return m.callUnknown(fn, "", args, t)
	})
}

// eachKnown is each, with hints taken for the truth.
func (m *machine) eachKnown(v *Value, f func(*Value) *Value) *Value {
	return m.each(v, func(v *Value) *Value {
		if v.hint != nil && v.hint.op != opZero {
			return m.eachKnown(v.hint, f)
		}
		return f(v)
	})
}

func (m *machine) callClosure(fn *Value, args []*Value, t *flow.Type) *Value {
	captured := fn.args
	if fn.bound {
		args, captured = append([]*Value{fn.args[0]}, args...), nil
	}
	m.maker = fn.maker
	result := m.callTarget(fn.callee, args, captured, fn.typeArgs, t)
	m.maker = nil
	return result
}

func (m *machine) callTarget(c *callee, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	switch {
	case c.Kind == flow.Builtin:
		return m.builtin(c.Name, args, t)
	case c == onceCaller:
		return m.callOnce(captured[0], captured[1], t)
	case c.declared != nil:
		return m.callDeclared(c, args, t)
	case c.Kind == flow.Abstract && len(args) > 0 && !m.isLibraryStore(c, args[0]):
		return m.eachKnown(args[0], func(receiver *Value) *Value { return m.invoke(c, receiver, args[1:], t) })
	case c.fn != nil:
		return m.callFunction(c.fn, args, captured, typeArgs, t)
	}
	return m.callLibrary(c, c.library, slices.Concat(captured, args), typeArgs, t)
}

// isLibraryStore reports whether an interface is a store's, with nothing of the program's own behind it.
func (m *machine) isLibraryStore(method *callee, receiver *Value) bool {
	return method.library.Library != nil && method.library.Library.Store != catalog.Memory && method.library.Action >= catalog.Access &&
		!slices.ContainsFunc(leaves(receiver), func(v *Value) bool {
			for ; v.hint != nil; v = v.hint {
			}
			return m.program.decls[v.typ.Deref().Name] != nil && v.op == opBoxed
		})
}

// invoke calls an interface's method on a receiver that is no choice.
func (m *machine) invoke(method *callee, receiver *Value, args []*Value, t *flow.Type) *Value {
	with := func(receiver *Value) []*Value { return append([]*Value{receiver}, args...) }
	dynamic, concrete := receiver.typ, receiver
	switch receiver.op {
	case opZero:
		return nil
	case opBoxed:
		concrete = receiver.args[0]
	case opAddr: // the receiver has the type of a type parameter
		dynamic = &flow.Type{Kind: flow.Pointer, Elem: receiver.cell.typ}
	}
	if d := m.program.decls[dynamic.Deref().Name]; d != nil && dynamic.Kind != flow.Interface {
		if i := slices.IndexFunc(d.Methods, func(candidate flow.Method) bool { return candidate.Name == method.Name }); i >= 0 {
			return m.callMethod(d, &d.Methods[i], dynamic, concrete, args, t)
		}
	}
	if library := m.program.libraryOf(dynamic); library != nil && dynamic.Name != method.Type.Name {
		return m.callLibrary(method, library.Lookup(dynamic.Deref().Base(), method.Name), with(concrete), nil, t)
	}
	if receiver.op != opBoxed && receiver.op != opHandle {
		if implementation := m.implementation(receiver, method); implementation != nil {
			return m.each(implementation, func(receiver *Value) *Value { return m.invoke(method, receiver, args, t) })
		}
	}
	if m.program.units[method.Package] == nil {
		return m.callLibrary(method, method.library, with(concrete), nil, t)
	}
	// A project's own interface over a library, such as sqlc's DBTX, shows the library in its results.
	if library := m.program.libraryOf(firstResult(t)); library != nil && library.Store != catalog.Memory {
		return m.callLibrary(method, library.Lookup("DB", method.Name), with(concrete), nil, t)
	}
	return m.callUnknown(receiver, method.Name, args, t)
}

func firstResult(t *flow.Type) *flow.Type {
	if t.Kind == flow.Results && len(t.Args) > 0 {
		return t.Args[0]
	}
	return t
}

// implementation stands in for an interface value whose wiring is out of sight. It is the same
// choice each time for one value, so that a check and its act go to one implementation.
func (m *machine) implementation(receiver *Value, method *callee) *Value {
	const name = "(implementation)"
	if i := slices.Index(receiver.names, name); i >= 0 && receiver.op != opStruct {
		return receiver.derived[i]
	}
	iface := method.Type
	if receiver.typ.Kind == flow.Interface && m.program.decls[receiver.typ.Name] != nil {
		iface = receiver.typ // it says more than the constraint or the embedded interface that declares the method
	}
	types := m.program.implementations(iface)
	if len(types) == 0 || len(types) > maxAlternatives/2 || receiver.op != opUnknown && receiver.op != opResult && receiver.op != opField {
		return nil
	}
	values := make([]*Value, len(types))
	for i, t := range types {
		d := m.program.decls[t.Deref().Name]
		values[i] = compose(opBoxed, t, m.instance(t, receiver.home != nil || d != nil && d.Synced && m.Entry.Kind == Exported))
	}
	v := m.anyOf(values)
	receiver.names, receiver.derived = append(receiver.names, name), append(receiver.derived, v)
	return v
}

// instance is a value of a named type, wired as the program wires the first that it makes.
func (m *machine) instance(t *flow.Type, shared bool) *Value {
	record := t.Deref()
	if record.Kind != flow.Struct || m.program.decls[record.Name] == nil {
		return unknown(t)
	}
	c := m.globals[record.Name]
	if c == nil {
		if made := m.program.instances[record.Name]; made != nil && made.typ.Name == record.Name {
			record = made.typ
		}
		c = m.outsideObject(record, nil)
		if c.shared = shared; shared {
			m.globals[record.Name] = c
		}
	}
	if t.Kind == flow.Pointer {
		return addressOf(c)
	}
	return m.peek(c)
}

// callMethod calls a method of a concrete type, which may be promoted from an embedded field.
func (m *machine) callMethod(d *decl, method *flow.Method, dynamic *flow.Type, receiver *Value, args []*Value, t *flow.Type) *Value {
	isPointer, holder := dynamic.Kind == flow.Pointer, dynamic.Deref()
	for _, field := range method.Via {
		fieldType := field.Type.With(holder.Args)
		switch {
		case !isPointer:
			receiver = m.field(m.narrow(receiver), field.Name, fieldType)
		case fieldType.Kind == flow.Pointer || fieldType.Kind == flow.Interface:
			receiver, isPointer = m.through(orNil(m.fieldAddress(receiver, field.Name, fieldType)), fieldType, m.load), false
		default:
			receiver = m.fieldAddress(receiver, field.Name, fieldType)
		}
		if receiver == nil {
			return nil
		}
		isPointer, holder = isPointer || fieldType.Kind == flow.Pointer, fieldType.Deref()
	}
	target := d.unit.values[method.TargetID].callee
	if isPointer && !target.PointerReceiver && target.fn != nil {
		receiver = orNil(m.through(receiver, holder, m.load))
	}
	const maxPromotions = 3 // a type may embed the very interface that it implements
	f := m.frame
	if f.promotions >= maxPromotions && target.fn == nil {
		return m.opaque(t, method.Name, nil)
	}
	f.promotions++
	defer func() { f.promotions-- }()
	return m.callTarget(target, append([]*Value{receiver}, args...), nil, holder.Args, t)
}

// callUnknown calls code of the program's own that cannot be found. A callback that it is given may run under any lock.
func (m *machine) callUnknown(callee *Value, name string, args []*Value, t *flow.Type) *Value {
	kind := Outside
	if name == "" && slices.ContainsFunc(args, func(arg *Value) bool { return catalog.IsRequest(arg.typ.Deref().Name) }) {
		kind = Delegate
	}
	e := m.emit(kind)
	e.unresolved = true
	if e.Label, e.Value = name, tuple(args...); name == "" && callee.home != nil {
		e.Label = callee.home.site().name
	}
	result := m.blame(m.opaque(t, name, append(slices.Clip(args), callee)), e)
	for _, arg := range args {
		if callback := m.plain(arg); callback.op == opClosure && callback.callee.fn != nil && callback.callee.fn.reaches&reachesStore != 0 {
			m.cannotRead("the function that runs this callback is not in sight")
			lock := m.emit(Lock)
			m.open(lock, &Hold{Assumed: true}, m.guard)
			m.maybeCall(callback, nil)
			m.end(m.emit(Unlock), lock)
		} else if callback.op == opClosure {
			m.maybeCall(callback, nil)
		} else {
			m.loosen(arg, result)
		}
	}
	return result
}

// blame ties the error of an outside call to its event.
func (m *machine) blame(result *Value, e *Event) *Value {
	members := []*Value{result}
	if result.op == opTuple {
		members = result.args
	}
	for _, v := range members {
		if v.typ.Failure {
			v.event = e
			e.Failed = m.isZero(v).Not()
		}
	}
	return result
}

// maybeCall runs a callback as code that is out of sight might: once, or not at all.
func (m *machine) maybeCall(callback *Value, from []*Value) {
	fn := callback.callee.fn
	if fn == nil {
		return
	}
	var args []*Value
	for _, t := range callback.params() {
		args = append(args, m.opaque(t, "", from))
	}
	m.loop = &Loop{Call: m.frame.call, Parent: m.loop, Guard: m.guard}
	m.when(m.newAtom(atom{}), func() { m.call(callback, args, flow.Unknown) })
	m.loop = m.loop.Parent
}

// params lists the types of the arguments that a closure over a function of the program takes.
func (v *Value) params() []*flow.Type {
	if v.op != opClosure || v.callee.fn == nil {
		return nil
	}
	params := v.callee.fn.Params()
	if v.bound {
		return params[1:]
	}
	return params
}
