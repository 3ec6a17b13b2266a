package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// open starts a lock's or a transaction's span on the paths where it was obtained.
func (m *machine) open(e *Event, hold *Hold, obtained cond.Cond) {
	hold.Start, hold.open, e.Hold = e, obtained, hold
	m.held = append(slices.Clip(m.held), e)
	m.epoch++
}

// end ends a span on the current path.
func (m *machine) end(e, span *Event) {
	e.Hold, e.Resource, e.Label = span.Hold, span.Resource, span.Label
	span.Ends, span.open = append(span.Ends, e), m.And(span.open, m.guard.Not())
	if span.open == cond.False {
		m.held = slices.DeleteFunc(slices.Clone(m.held), func(held *Event) bool { return held == span })
	}
	m.epoch++
}

// synchronizes handles locks and goroutines.
func (m *machine) synchronizes(r *request) (*Value, bool) {
	switch r.Action {
	case catalog.Lock:
		return m.each(orNil(r.receiver), func(receiver *Value) *Value { return m.lock(r, receiver) }), true
	case catalog.Unlock:
		m.each(orNil(r.receiver), func(receiver *Value) *Value {
			m.unlock(receiver)
			return nil
		})
	case catalog.Locked, catalog.Watch:
		return m.locked(r), true
	case catalog.Once:
		m.each(r.receiver, func(once *Value) *Value {
			m.once(once, m.callback(r))
			return nil
		})
	case catalog.OnceFunc:
		m.escaped = slices.DeleteFunc(m.escaped, func(v *Value) bool { return v == m.likely(r.arg(0)) })
		return &Value{op: opClosure, typ: r.result, callee: onceCaller, args: []*Value{addressOf(m.allocate(flow.Unknown)), r.arg(0)}}, true
	case catalog.Wait:
		m.channelEvent(Wait, orNil(r.receiver))
		if m.loop != nil && r.Library.Paths[0] != "sync" && r.callee.Name != "Wait" {
			m.loop.Waits = true
		}
	case catalog.Go:
		m.spawn(m.callback(r), nil)
	case catalog.Listen:
		for _, arg := range r.args {
			m.launchAll(Background, arg, r.Has(catalog.Concurrent))
		}
	case catalog.Callback:
		return m.runCallback(r, r.context, handleValue(flow.Unknown, m.handleOf(r.receiver, r.Library))), true
	default:
		return nil, false
	}
	return nil, true
}

// lockEvent names a lock after the location of its mutex, or the key of a distributed one.
func (m *machine) lockEvent(r *request, receiver *Value) (*Event, *Hold) {
	e, hold := m.emit(Lock), &Hold{Shared: r.Has(catalog.Shared), Distributed: r.Has(catalog.Distributed)}
	if hold.Distributed || r.Action == catalog.Watch {
		key := r.arg(max(0, slices.IndexFunc(r.args, m.isText)))
		if s := m.handleOf(receiver, r.Library).last; s != nil && len(s.args) > 0 {
			key = s.args[len(s.args)-1]
			if m.plain(s.args[0]).typ.Kind == flow.String {
				key = s.args[0]
			}
		}
		e.Resource = Resource{catalog.Keys, m.keyPattern(key)}
		e.Label = lockLabel(e.Resource)
		return e, hold
	}
	if c := m.placeOf(receiver, receiver.typ.Elem); c != nil {
		e.target, e.place, e.Resource = c, c.site(), Resource{catalog.Memory, c.className()}
		e.Label, hold.Private = shortName(e.Resource.Name), c.allocated && !c.shared
	}
	if e.Label == "" {
		e.Label = "a mutex"
	}
	return e, hold
}

func lockLabel(key Resource) string {
	if key.Name == AnyKey {
		return "the lock"
	}
	return "the lock " + key.Name
}

func (m *machine) lock(r *request, receiver *Value) *Value {
	e, hold := m.lockEvent(r, receiver)
	e.missIsError = true
	result := m.outcome(e, r.result, r.Func, new(handle))
	m.open(e, hold, m.And(m.guard, m.Or(e.Failed, e.Missing).Not()))
	return result
}

// unlock frees the lock that receiver stands for: the same mutex, or else the latest one like it.
func (m *machine) unlock(receiver *Value) {
	e := m.emit(Unlock)
	var matches []func(*Event) bool
	if h := m.likely(receiver); h.op == opHandle || h.op == opZero || m.program.libraryOf(h.typ) != nil && m.program.libraryOf(h.typ).Default == catalog.Step {
		matches = append(matches, func(lock *Event) bool { return h.op == opHandle && h.handle.event == lock }, func(lock *Event) bool { return lock.Distributed && !lock.Claimed })
	} else if c := m.placeOf(receiver, receiver.typ.Elem); c != nil {
		matches = append(matches,
			func(lock *Event) bool { return lock.target == c },
			func(lock *Event) bool { return lock.target != nil && lock.Resource.Name == c.className() },
			func(lock *Event) bool { return lock.Distributed && !c.allocated && c.parent == nil })
	}
	for _, match := range matches {
		for _, lock := range slices.Backward(e.Within) {
			if lock.Kind == Lock && match(lock) && m.Meet(lock.open, m.guard) {
				left := m.And(m.guard, lock.open.Not())
				if m.end(e, lock); left == cond.False || lock.Distributed {
					return
				}
			}
		}
		if e.Hold != nil {
			return
		}
	}
}

func (m *machine) locked(r *request) *Value {
	e, hold := m.lockEvent(r, m.likely(orNil(r.receiver)))
	hold.Optimistic = r.Action == catalog.Watch
	m.open(e, hold, m.guard)
	if m.likely(m.callback(r)).op != opClosure && hold.Optimistic {
		return nil // a bare WATCH lasts until EXEC
	}
	result := m.runCallback(r, r.context, handleValue(flow.Unknown, &handle{library: r.Library}))
	m.end(m.emit(Unlock), e)
	if result != nil && result.op == opTuple && len(result.args) < len(r.result.Args) {
		return tuple(append(slices.Clip(result.args), unknown(boolType))...)
	}
	if (result != nil && result.op == opTuple) != (r.result.Kind == flow.Results) {
		return nil
	}
	return result
}

// onceCaller is the function that OnceFunc and OnceValue return. It captures a Once and the body.
var onceCaller = &callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}}

// callOnce gives what the body gives, which every caller gets.
func (m *machine) callOnce(once, body *Value, t *flow.Type) *Value {
	var built *Value
	m.each(once, func(once *Value) *Value {
		built = m.once(once, body)
		return nil
	})
	result := m.opaque(t, "", nil)
	if built != nil && built.op != opTuple && t.Kind != flow.Results {
		result.hint = built
	}
	return result
}

// once is a read of the Once, and on a miss a locked section.
func (m *machine) once(once, body *Value) (result *Value) {
	c := m.placeOf(once, once.typ.Elem)
	if c == nil {
		return nil
	}
	done := m.fieldCell(c, pointee, boolType)
	first := m.isZero(m.peek(done))
	if c.shared {
		e := m.memoryEvent(Read, catalog.Get, c)
		e.Atomic, first = true, m.missing(e)
		if earlier := m.narrow(m.peek(done)); earlier == trueValue {
			first = cond.False
		}
	}
	m.when(first, func() {
		e, hold := m.lockEvent(&request{}, once)
		hold.Once = true
		m.open(e, hold, m.guard)
		result = m.call(body, nil, flow.Unknown)
		m.end(m.emit(Unlock), e)
	})
	m.assign(done, trueValue)
	m.channelEvent(Wait, once)
	return result
}

// lockByName covers for a function that is called lock or unlock, where its body showed no lock that
// the engine knows, as with a spin lock or a file lock.
func (m *machine) lockByName(fn *function, target *Value, since int) {
	if m.guard == cond.False || m.frame.fn.locks != 0 ||
		slices.ContainsFunc(m.Events[min(since, len(m.Events)):], func(e *Event) bool {
			return e.Kind == Lock && e.open != cond.False || e.Kind == Unlock && fn.locks < 0 && e.Hold != nil && e.Start.Index < since
		}) {
		return
	}
	if fn.locks > 0 {
		e := m.emit(Lock)
		e.Label, e.Value = fn.Decl, target
		m.open(e, &Hold{Assumed: true}, m.guard)
		return
	}
	for _, lock := range slices.Backward(m.within()) {
		if lock.Kind == Lock && lock.Assumed && lock.Value != nil {
			m.end(m.emit(Unlock), lock)
			return
		}
	}
}
