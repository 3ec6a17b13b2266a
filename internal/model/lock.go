package model

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// synchronizes handles locks and goroutines.
func (m *Host) synchronizes(r *request) (*interp.Value, bool) {
	if r.receiver == nil && r.Has(catalog.Global) {
		r.receiver = m.LibraryState(r.callee.Package)
	}
	switch r.Action {
	case catalog.Semaphore:
		return m.Semaphore(r.result.Deref(), r.arg(0)), true
	case catalog.Lock:
		return m.Each(interp.OrNil(r.receiver), func(receiver *interp.Value) *interp.Value { return m.lock(r, receiver) }), true
	case catalog.Unlock:
		m.Each(interp.OrNil(r.receiver), func(receiver *interp.Value) *interp.Value {
			m.unlock(receiver)
			return nil
		})
	case catalog.Locked, catalog.Watch:
		return m.locked(r), true
	case catalog.Once:
		m.Each(r.receiver, func(once *interp.Value) *interp.Value {
			m.once(once, m.callback(r))
			return nil
		})
	case catalog.OnceFunc:
		m.Claimed(m.Likely(r.arg(0)))
		return interp.Closure(onceCaller, m.AddressOf(m.Allocate(flow.Unknown)), r.arg(0)), true
	case catalog.Wait:
		if e := m.ChannelEvent(trace.Wait, interp.OrNil(r.receiver)); r.Has(catalog.Releases) {
			e.Releases = latestMutex(e)
		}
		if r.callee.Name != "Wait" { // for a message, and not for goroutines to end
			m.Awaits(true)
		}
	case catalog.Go:
		m.Spawn(m.callback(r), nil)
	case catalog.Later:
		if m.Entry.Kind == trace.Request {
			m.Spawn(m.callback(r), nil)
		} else { // a timer that set-up or a job arms is most often armed again
			m.listen(m.callback(r), false)
		}
	case catalog.Listen:
		for _, arg := range r.args {
			m.listen(arg, r.Has(catalog.Concurrent) && !m.isSerial(r))
		}
	case catalog.Schedule:
		if h := handleIn(m.Likely(interp.OrNil(r.receiver))); h != nil && r.result.Kind == flow.Results {
			h.serial = m.isSerial(r) // it sets the scheduler's mode
		}
		return m.first(r, handleValue(r.result.First(), &handle{serial: m.isSerial(r)})), true
	case catalog.Callback:
		return m.lend(r), true
	default:
		return nil, false
	}
	return nil, true
}

// lockEvent names a lock after the location of its mutex, or the key of a distributed one.
func (m *Host) lockEvent(r *request, receiver *interp.Value) (*trace.Event, *trace.Hold) {
	e, hold := m.Emit(trace.Lock), &trace.Hold{Shared: r.Has(catalog.Shared), Distributed: r.Has(catalog.Distributed)}
	if hold.Distributed || r.Action == catalog.Watch {
		key := r.arg(max(0, slices.IndexFunc(r.args, m.isText)))
		if s := m.handleOf(receiver, r.Library).last; s != nil && len(s.args) > 0 {
			hold.Shared = hold.Shared || (r.Library.PerSession && m.isKept(s.args[0]))
			key = s.args[len(s.args)-1]
			if m.Plain(s.args[0]).Type.Kind == flow.String {
				key = s.args[0]
			}
		}
		e.Resource, e.Key = trace.Resource{Store: state.Keys, Name: m.keyPattern(key)}, m.Term(m.Narrow(key))
		e.Label = lockLabel(e.Resource)
		return e, hold
	}
	if c := m.PlaceOf(receiver, receiver.Type.Elem); c != nil {
		e.Target, e.Named, e.Resource = m.Locate(c), m.Locate(c.Site()), trace.Resource{Store: state.Memory, Name: c.ClassName()}
		e.Key = m.keyOfMutex(cmp.Or(r.receiver, receiver))
		e.Label, hold.Private = interp.ShortName(e.Resource.Name), c.Allocated && !c.Shared
	}
	if e.Label == "" {
		e.Label = "a mutex"
	}
	return e, hold
}

// keyOfMutex is the key by which a mutex was picked from a map or a list, or nil. One that is made on a miss has the key of the miss.
func (m *Host) keyOfMutex(receiver *interp.Value) *trace.Term {
	for _, mutex := range interp.Leaves(receiver) {
		for _, start := range []*interp.Cell{mutex.Cell, mutex.Home} {
			for at := start; at != nil; at = at.Parent {
				if at.Key != nil {
					return m.Term(at.Key)
				}
			}
		}
	}
	return nil
}

// latestMutex is the last mutex to be taken of those that are held at e, or nil.
func latestMutex(e *trace.Event) *trace.Event {
	for _, lock := range slices.Backward(e.Within) {
		if lock.Kind == trace.Lock && lock.Target != nil {
			return lock
		}
	}
	return nil
}

// isKept reports whether a library's object comes from a field or a variable, where other requests find it too.
func (m *Host) isKept(v *interp.Value) bool {
	h := handleIn(m.Likely(v))
	return m.Likely(v).Home != nil || (h != nil && h.pool != nil)
}

func lockLabel(key trace.Resource) string {
	if key.Name == trace.AnyKey {
		return "the lock"
	}
	return "the lock " + key.Name
}

func (m *Host) lock(r *request, receiver *interp.Value) *interp.Value {
	if h := handleIn(m.Likely(receiver)); h != nil && h.library != nil && h.library.Lookup("", "Lock").Has(catalog.Distributed) {
		r.Flags, r.Library = r.Flags|catalog.Distributed, h.library // it may be held as a sync.Locker
	}
	e, hold := m.lockEvent(r, receiver)
	e.MissIsError, hold.Try = true, r.result.Kind == flow.Bool && !hold.Distributed
	hold.Shared = hold.Shared || m.AdmitsSeveral(receiver, r.arg(len(r.args)-1))
	result := m.outcome(e, r.result, r.Func, new(handle))
	m.OpenSpan(e, hold, m.And(m.Guard, m.Or(e.Failed, e.Missing).Not()))
	return result
}

// unlock frees the lock that receiver stands for: the same mutex, or else the latest one like it.
func (m *Host) unlock(receiver *interp.Value) {
	e := m.Emit(trace.Unlock)
	var matches []func(*trace.Event) bool
	h := m.Likely(receiver)
	library := m.Program.LibraryOf(h.Type)
	if h.Op == trace.OpHandle || h.Op == trace.OpZero || (library != nil && library.Default == catalog.Step) {
		matches = append(matches,
			func(lock *trace.Event) bool { return h.Op == trace.OpHandle && handleIn(h).event == lock },
			func(lock *trace.Event) bool { return lock.Distributed && !lock.Claimed })
	} else if c := m.PlaceOf(receiver, receiver.Type.Elem); c != nil {
		matches = append(matches,
			func(lock *trace.Event) bool { return lock.Target == m.Locate(c) },
			func(lock *trace.Event) bool { return lock.Target != nil && lock.Resource.Name == c.ClassName() },
			func(lock *trace.Event) bool { return lock.Distributed && !c.Allocated && c.Parent == nil })
	}
	for _, match := range matches {
		for _, lock := range slices.Backward(e.Within) {
			if lock.Kind == trace.Lock && match(lock) && m.Meet(lock.Open, m.Guard) {
				left := m.And(m.Guard, lock.Open.Not())
				if m.EndSpan(e, lock); left == cond.False || lock.Distributed {
					return
				}
			}
		}
		if e.Hold != nil {
			return
		}
	}
}

func (m *Host) locked(r *request) *interp.Value {
	if r.Action == catalog.Watch && len(r.args) == 1 && m.Likely(r.args[0]).Op == trace.OpClosure {
		return m.lend(r) // with no keys, no WATCH is sent
	}
	lent, locks := &handle{library: r.Library}, m.lockKeys(r)
	if r.Action == catalog.Watch {
		if m.Likely(m.callback(r)).Op != trace.OpClosure {
			return nil // a bare WATCH lasts until EXEC
		}
		lent.watches, m.watches = locks, append(m.watches, locks...)
	}
	result := m.runCallback(r, r.context, handleValue(flow.Unknown, lent))
	for _, lock := range locks {
		m.EndSpan(m.Emit(trace.Unlock), lock)
	}
	if result != nil && result.Op == trace.OpTuple && len(result.Args) < len(r.result.Args) {
		return m.Tuple(append(slices.Clip(result.Args), m.Unknown(interp.BoolType))...)
	}
	if (result != nil && result.Op == trace.OpTuple) != (r.result.Kind == flow.Results) {
		return nil
	}
	return result
}

// lockKeys takes the lock of a request, or one for each key that it watches.
func (m *Host) lockKeys(r *request) (locks []*trace.Event) {
	for rest := *r; ; {
		e, hold := m.lockEvent(&rest, m.Likely(interp.OrNil(r.receiver)))
		if hold.Optimistic = r.Action == catalog.Watch; hold.Optimistic {
			hold.Private = len(r.args) == 1 && m.callback(r) == r.args[0] // with no keys, no WATCH is sent
		}
		if r.Has(catalog.Keyed) {
			e.Key = m.Term(m.Narrow(r.arg(0)))
		}
		m.OpenSpan(e, hold, m.Guard)
		locks, rest.args = append(locks, e), rest.args[slices.IndexFunc(rest.args, m.isText)+1:]
		if !hold.Optimistic || !slices.ContainsFunc(rest.args, m.isText) {
			return locks
		}
	}
}

// onceCaller is the function that OnceFunc and OnceValue return. It captures a Once and the body.
var onceCaller = &link.Callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}}

// callOnce gives what the body gives, which every caller gets.
func (m *Host) callOnce(once, body *interp.Value, t *flow.Type) *interp.Value {
	var built *interp.Value
	m.Each(once, func(once *interp.Value) *interp.Value {
		built = m.once(once, body)
		return nil
	})
	result := m.Opaque(t, "", nil)
	if built == nil || len(built.Members()) != len(result.Members()) {
		return result
	}
	for i, member := range built.Members() {
		if c := m.Plain(once).Cell; c != nil && c.Shared {
			m.Publish(member, c)
		}
		if !result.Members()[i].Type.Failure {
			result.Members()[i].Hint = member
		}
	}
	return result
}

// once is a read of the Once, and on a miss a locked section.
func (m *Host) once(once, body *interp.Value) (result *interp.Value) {
	c := m.PlaceOf(once, once.Type.Elem)
	if c == nil {
		return nil
	}
	done := m.FieldCell(c, interp.Pointee, interp.BoolType)
	first := m.IsZero(m.Peek(done))
	if c.Shared {
		e := m.MemoryEvent(trace.Read, state.Get, c)
		e.Atomic, first = true, m.Missing(e)
		if earlier := m.Narrow(m.Peek(done)); earlier == interp.TrueValue {
			first = cond.False
		}
	}
	m.When(first, func() {
		e, hold := m.lockEvent(&request{}, once)
		hold.Once = true
		m.OpenSpan(e, hold, m.Guard)
		result = m.Call(body, nil, flow.Unknown)
		m.EndSpan(m.Emit(trace.Unlock), e)
	})
	m.Assign(done, interp.TrueValue)
	m.ChannelEvent(trace.Wait, once)
	return result
}
