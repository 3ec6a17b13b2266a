package interp

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Call calls a function value. t is the type of the result, which is nil only if there is none.
func (m *Machine) Call(fn *Value, args []*Value, t *flow.Type) *Value {
	if fn.Op == trace.OpClosure {
		return m.callClosure(fn, args, t)
	}
	return m.eachKnown(fn, t, func(fn *Value) *Value {
		switch fn = fn.Unboxed(); fn.Op {
		case trace.OpClosure:
			return m.callClosure(fn, args, t)
		case trace.OpZero:
			return nil
		}
		return m.callUnknown(fn, "", args, t)
	})
}

// A call of up to maxCorrelated targets keeps the condition under which it has each. One of up to maxFollowed is followed into each.
const maxCorrelated, maxFollowed = 2, 16

// variants calls each of several targets, under conditions of their own. Those that chose the target are old, and conditions
// that tie old questions to new ones grow exponentially. So only the events remember which calls went to the same target.
func (m *Machine) variants(targets []alternative, f func(*Value) *Value) (result *Value) {
	of := m.identify(targets[0].Value)
	// Within one of a value's targets, a further call of that value goes to the same one.
	for _, target := range targets {
		if m.variant.Takes(of, m.identify(target.Value)) {
			return f(target.Value)
		}
	}
	outerPath, outer, rest, after := m.path, m.variant, m.Guard, cond.False
	before := m.Guard
	m.path = cmp.Or(m.path, m.Guard)
	for i, target := range targets {
		chosen := cond.True
		if i < len(targets)-1 {
			chosen = m.Undecided()
		}
		taken := m.And(rest, chosen)
		m.Guard, rest = taken, m.And(rest, chosen.Not())
		m.variant = &trace.Variant{Outer: outer, Of: of, Is: m.identify(target.Value)}
		events := len(m.Events)
		result = m.Choice(taken, f(target.Value), result)
		for _, e := range m.Events[events:] {
			if e.Kind == trace.Read && e.Resource.Store != state.Memory {
				m.Missing(e) // its variable then lies beside those that choose this target
			}
		}
		after = m.Either(after, m.Guard, before)
	}
	m.Guard, m.path, m.variant = after, outerPath, outer
	return result
}

func (m *Machine) identify(v *Value) int {
	if m.identities[v] == 0 {
		m.identities[v] = len(m.identities) + 1
	}
	return m.identities[v]
}

// eachKnown is each for a value that is to be called, with hints taken for the truth.
// If there are too many targets to follow, each is detached, and the result is unknown.
func (m *Machine) eachKnown(v *Value, t *flow.Type, f func(*Value) *Value) *Value {
	if v = m.Narrow(v); v.Op != trace.OpChoice && v.Hint == nil {
		return f(v)
	}
	if all := m.targetsOf(v); len(all) > maxFollowed {
		return m.callCrowd(all, t, f)
	}
	targets := m.known(v)
	if len(targets) <= maxCorrelated {
		return m.among(targets, f)
	}
	return m.variants(targets, f)
}

func (m *Machine) callClosure(fn *Value, args []*Value, t *flow.Type) *Value {
	captured := fn.Args
	if fn.Bound {
		args, captured = append([]*Value{fn.Args[0]}, args...), nil
	}
	m.maker = fn.details().maker
	result := m.callTarget(fn.Callee, args, captured, fn.details().typeArgs, t)
	m.maker = nil
	return result
}

func (m *Machine) callTarget(c *link.Callee, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	switch {
	case c.Kind == flow.Builtin:
		return m.builtin(c.Name, args, t)
	case c.Declared != nil:
	case c.Kind == flow.Abstract && len(args) > 0 && (!c.UsesStore() || m.hasOwnType(args[0])):
		return m.eachKnown(m.representative(args[0], c), t, func(receiver *Value) *Value { return m.invoke(c, receiver, args[1:], t) })
	case c.Fn != nil:
		return m.callFunction(c.Fn, args, captured, typeArgs, t)
	}
	return m.host.CallLibrary(c, slices.Concat(captured, args), typeArgs, t)
}

// hasOwnType reports whether one of the program's own types may stand behind an interface value.
func (m *Machine) hasOwnType(v *Value) bool {
	return slices.ContainsFunc(Leaves(v), func(v *Value) bool {
		for v.Hint != nil {
			v = v.Hint
		}
		return v.Op == trace.OpBoxed && m.Program.Decl(v.Type.Deref().Name) != nil
	})
}

// invoke calls an interface's method on a receiver that is no choice.
func (m *Machine) invoke(method *link.Callee, receiver *Value, args []*Value, t *flow.Type) *Value {
	with := func(receiver *Value) []*Value { return append([]*Value{receiver}, args...) }
	dynamic, concrete := receiver.Type, receiver
	switch receiver.Op {
	case trace.OpZero:
		return nil
	case trace.OpBoxed:
		concrete = receiver.Args[0]
	case trace.OpAddr: // the receiver has the type of a type parameter
		dynamic = &flow.Type{Kind: flow.Pointer, Elem: receiver.Cell.Type}
	}
	if d := m.Program.Decl(dynamic.Deref().Name); d != nil && dynamic.Kind != flow.Interface && d.Method(method.Name) != nil {
		return m.callMethod(d, d.Method(method.Name), dynamic, concrete, args, t)
	}
	if library := m.Program.LibraryMethod(method, dynamic); library != nil {
		return m.host.CallLibrary(library, with(concrete), nil, t)
	}
	if implementation := m.implementation(receiver, method); implementation != nil {
		implementation = m.representative(implementation, method)
		return m.eachKnown(implementation, t, func(receiver *Value) *Value { return m.invoke(method, receiver, args, t) })
	}
	if library := m.Program.Unwired(method, t); library != nil {
		return m.host.CallLibrary(library, with(concrete), nil, t)
	}
	return m.callUnknown(receiver, method.Name, args, t)
}

// implementation stands in for an interface value whose wiring is out of sight. It is the same
// choice each time for one value, so that a check and its act go to one implementation.
func (m *Machine) implementation(receiver *Value, method *link.Callee) *Value {
	if receiver.Op != trace.OpUnknown && receiver.Op != trace.OpResult && receiver.Op != trace.OpField {
		return nil
	}
	iface := m.Program.InterfaceOf(method)
	if receiver.Type.Kind == flow.Interface && m.Program.Decl(receiver.Type.Name) != nil {
		iface = receiver.Type // it says more than the constraint or the embedded interface that declares the method
	}
	return m.derive(receiver, "(implementation)", func() *Value { return m.AnyOf(m.implementations(receiver, iface)) })
}

// implementations gives a value of each type that may stand behind one of the program's own interfaces.
func (m *Machine) implementations(v *Value, iface *flow.Type) (values []*Value) {
	if m.Program.Decl(iface.Name) == nil {
		return nil
	}
	for _, t := range m.Program.Implementations(iface) {
		t = t.With(iface.Args) // a generic implementation most often passes its parameters on in order
		d := m.Program.Decl(t.Deref().Name)
		shared := v.Home != nil || (d != nil && d.Synced && m.Entry.Kind == trace.Exported)
		values = append(values, m.Compose(trace.OpBoxed, t, m.suppose(t, shared, v.Home)))
	}
	return values
}

// suppose is an Instance that stands for a value which was lost. home is where that was found, or nil.
func (m *Machine) suppose(t *flow.Type, shared bool, home *Cell) *Value {
	known := m.globals[t.Deref().Name] != nil
	v := m.Instance(t, shared)
	switch c := v.Cell; {
	case known || c == nil:
	case home != nil:
		c.owner, c.loop, c.supposed = home.owner, home.loop, home.supposed
	default:
		c.supposed = c.Type.Name
	}
	return v
}

// Instance is a value of a named type, wired as the program wires the first that it makes.
func (m *Machine) Instance(t *flow.Type, shared bool) *Value {
	record := t.Deref()
	if record.Kind != flow.Struct || m.Program.Decl(record.Name) == nil {
		return m.Unknown(t)
	}
	c := m.globals[record.Name]
	if c == nil {
		if made := m.Program.instances[record.Name]; made != nil && made.Type.Name == record.Name {
			record = made.Type
		}
		c = m.outsideObject(record, nil)
		if c.Shared = shared; shared {
			m.globals[record.Name] = c
		}
	}
	if t.Kind == flow.Pointer {
		return m.AddressOf(c)
	}
	return m.Peek(c)
}

// callMethod calls a method of a concrete type, which may be promoted from an embedded field.
func (m *Machine) callMethod(d *link.Decl, method *flow.Method, dynamic *flow.Type, receiver *Value, args []*Value, t *flow.Type) *Value {
	isPointer, holder := dynamic.Kind == flow.Pointer, dynamic.Deref()
	for _, field := range method.Via {
		fieldType := field.Type.With(holder.Args)
		switch {
		case !isPointer:
			receiver = m.FieldOf(m.Narrow(receiver), field.Name, fieldType)
		case fieldType.Kind == flow.Pointer || fieldType.Kind == flow.Interface:
			receiver, isPointer = m.Through(OrNil(m.fieldAddress(receiver, field.Name, fieldType)), fieldType, m.load), false
		default:
			receiver = m.fieldAddress(receiver, field.Name, fieldType)
		}
		if receiver == nil {
			return nil
		}
		isPointer, holder = isPointer || fieldType.Kind == flow.Pointer, fieldType.Deref()
	}
	target := d.Target(method)
	if isPointer && !target.PointerReceiver && target.Fn != nil {
		receiver = OrNil(m.Through(receiver, holder, m.load))
	}
	const maxPromotions = 3 // a type may embed the very interface that it implements
	f := m.frame
	if f.promotions >= maxPromotions && target.Fn == nil {
		return m.Opaque(t, method.Name, nil)
	}
	f.promotions++
	defer func() { f.promotions-- }()
	return m.callTarget(target, append([]*Value{receiver}, args...), nil, holder.Args, t)
}

// callUnknown calls code of the program's own that cannot be found. A callback that it is given may run under any lock.
func (m *Machine) callUnknown(callee *Value, name string, args []*Value, t *flow.Type) *Value {
	if handler := m.wrapped(args, t); handler != nil {
		return handler
	}
	if isLibraryIterator(callee) && name == "" && len(args) == 1 && m.Plain(args[0]).Op == trace.OpClosure {
		m.MaybeCall(m.Plain(args[0]), []*Value{callee})
		return m.Opaque(t, "", nil)
	}
	e := m.Emit(trace.Outside)
	isData := func(arg *Value) bool { return !arg.Type.IsContext() }
	e.Unresolved, e.Work = true, link.UnseenWork(callee.Type, name, slices.ContainsFunc(args, isData), t)
	if e.Label, e.Value = name, m.Handed(args); name == "" && callee.Home != nil {
		e.Label = callee.Home.Site().Name
	}
	result := m.Blame(m.Opaque(t, name, append(slices.Clip(args), callee)).From(trace.FromGuess), e)
	for _, arg := range args {
		if callback := m.Plain(arg); callback.Op == trace.OpClosure && callback.Callee.Fn != nil && callback.Callee.Fn.Reaches(link.Store) {
			lock := m.Emit(trace.Lock)
			m.OpenSpan(lock, &trace.Hold{Assumed: true}, m.Guard)
			m.MaybeCall(callback, nil)
			m.EndSpan(m.Emit(trace.Unlock), lock)
		} else if callback.Op == trace.OpClosure {
			m.MaybeCall(callback, nil)
		} else {
			m.Loosen(arg, result)
		}
	}
	return result
}

// isLibraryIterator reports whether v is a sequence that a library has made. To range over it is a plain loop.
func isLibraryIterator(v *Value) bool {
	return v.Type.Package() == "iter" && v.Text != "" && v.Source&trace.FromGuess == 0
}

// wrapped is the handler that unknown code is given, if it gives one back. That is middleware, which does not run it yet:
//
//	handler = cors(options)(handler)
func (m *Machine) wrapped(args []*Value, t *flow.Type) *Value {
	if t.Failure || (t.Kind != flow.Signature && t.Kind != flow.Interface) {
		return nil
	}
	for _, arg := range args {
		if fn := m.Likely(arg); fn.Op == trace.OpClosure && fn.Callee.Fn != nil && fn.Callee.Fn.Handles {
			return arg
		}
	}
	return nil
}

// Blame ties the error of an outside call to its event.
func (m *Machine) Blame(result *Value, e *trace.Event) *Value {
	for _, v := range result.Members() {
		if v.Type.Failure {
			v.Event = e
			e.Failed = m.IsZero(v).Not()
		}
	}
	return result
}

// MaybeCall runs a callback as code that is out of sight might: once, or not at all.
func (m *Machine) MaybeCall(callback *Value, from []*Value) {
	fn := callback.Callee.Fn
	if fn == nil {
		return
	}
	var args []*Value
	for _, t := range callback.Params() {
		args = append(args, m.Opaque(t, "", from))
	}
	m.Loop = &trace.Loop{Call: m.frame.call, Parent: m.Loop, Guard: m.Guard}
	m.When(m.Undecided(), func() { m.Call(callback, args, flow.Unknown) })
	m.Loop = m.Loop.Parent
}

// Params lists the types of the arguments that a closure over a function of the program takes.
func (v *Value) Params() []*flow.Type {
	if v.Op != trace.OpClosure || v.Callee.Fn == nil {
		return nil
	}
	params := v.Callee.Fn.Params()
	if v.Bound {
		return params[1:]
	}
	return params
}

// Handed is the term for the arguments of outside work. It is nil where no rule would look at them.
func (m *Machine) Handed(args []*Value) *trace.Term {
	switch all := m.Tuple(args...); {
	case m.deferral != nil:
		return m.Term(all)
	case len(all.Origins) > 0:
		return m.outline(all, 0)
	}
	return nil
}
