package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// txKey is the context key under which a library keeps its transaction.
var txKey = contextKey("racevet.tx")

// contextKey is a key of a type of its own, which no key of the program equals.
func contextKey(name string) *interp.Value {
	t := &flow.Type{Kind: flow.String, Name: name, Elem: flow.Unknown}
	return &interp.Value{Op: trace.OpBoxed, Type: t, Args: []*interp.Value{interp.TextValue(name)}}
}

// txOf is the transaction in which an operation on h runs, or nil.
func (m *Host) txOf(h *handle, r *request) *trace.Event {
	tx := h.tx
	if tx == nil && r.context != nil && r.Library.TxInContext {
		if carried := m.Likely(interp.OrNil(m.contextValue(r.context, txKey))); carried.Op == trace.OpHandle {
			tx = handleIn(carried).tx
		}
	}
	if tx == nil {
		// A transaction begun in text or by a declared function has no handle of its own.
		for _, span := range m.Within() {
			handleless := span.Kind == trace.Begin && span.Assumed && span.Resource.Store == r.Library.Store
			if handleless && r.Action != catalog.Begin && m.beneath(span.Call) {
				tx = span
			}
		}
	}
	if tx == nil || !m.Meet(tx.Open, m.Guard) {
		return nil
	}
	return tx
}

// beneath reports whether the machine is within call, or within its caller.
func (m *Host) beneath(call *trace.Call) bool {
	for at := m.CurrentCall(); at != nil; at = at.Parent {
		if at == call || at == call.Parent && call.Func.Size <= link.LightWeight {
			return true
		}
	}
	return false
}

func (m *Host) beginEvent(store state.Store, hold *trace.Hold) *trace.Event {
	e := m.Emit(trace.Begin)
	e.Resource.Store, e.Label = store, "the transaction"
	m.OpenSpan(e, hold, m.Guard)
	return e
}

// begin derives the handle of a transaction. Begun on another's handle, it is that one.
func (m *Host) begin(r *request, from *handle) *handle {
	h := &handle{library: r.Library, inPlace: r.Library.Resets, last: from.last, pool: from.pool, tx: m.txOf(from, r)}
	if h.nested = h.tx != nil; !h.nested {
		m.leaveWatches(r, from)
		turn := m.writersTurn(r)
		h.tx = m.beginEvent(r.Library.Store, &trace.Hold{Isolation: m.isolation(r.args)})
		if turn != nil {
			turn.Tx, h.tx.Isolation = h.tx, sqltext.Serializable
		}
		h.event, h.tx.Pool = h.tx, m.Locate(from.pool)
		return h
	}
	for _, lock := range m.Within() {
		lock.Joins = lock.Joins || (lock.Kind == trace.Lock && lock.Holds(h.tx))
	}
	return h
}

// leaveWatches ends the WATCH of a callback whose transaction begins on another connection than the one it was lent.
func (m *Host) leaveWatches(r *request, from *handle) {
	for _, lock := range m.Within() {
		if r.Library.Store == state.Keys && slices.Contains(m.watches, lock) && !slices.Contains(from.watches, lock) {
			m.EndSpan(m.Emit(trace.Unlock), lock)
		}
	}
}

// writersTurn takes the lock by which a store lets one transaction write at a time. It is nil for other stores, and for Begin(false).
func (m *Host) writersTurn(r *request) *trace.Event {
	if !r.Library.OneWriter || m.Plain(r.arg(0)).Text == "false" {
		return nil
	}
	e := m.Emit(trace.Lock)
	e.Resource, e.Label = trace.Resource{Store: r.Library.Store, Name: "(writer)"}, "the database's lock"
	m.OpenSpan(e, &trace.Hold{Distributed: true, UntilCommit: true}, m.Guard)
	return e
}

func (m *Host) beginCall(r *request, from *handle) *interp.Value {
	h := m.begin(r, from)
	result := m.outcome(h.event, r.result, r.Func, h)
	if h.event != nil {
		h.tx.Open = m.And(h.tx.Open, h.event.Failed.Not())
	}
	if h.event != nil && r.receiver != nil && r.receiver.Type.Deref().Base() == "Conn" {
		h.tx.Assumed = true // all that runs on the one connection is in it
	}
	if first := r.result.First(); m.Program.LibraryOf(first) == nil {
		// No handle comes back, so the receiver itself is now in the transaction.
		if !h.nested {
			from.tx, h.tx.Assumed = h.tx, !from.inPlace
		}
	} else if result.Op == trace.OpTuple {
		result.Args[0] = handleValue(first, h)
	} else {
		result = handleValue(first, h)
	}
	return result
}

// finish commits or rolls back, if the transaction is still open, and frees the locks that end with it.
func (m *Host) finish(kind trace.Kind, tx *trace.Event) (e *trace.Event) {
	if tx == nil {
		return nil
	}
	m.When(tx.Open, func() {
		e = m.Emit(kind)
		m.EndSpan(e, tx)
		for _, lock := range e.Within {
			if lock.Kind == trace.Lock && (lock.UntilCommit && lock.Tx == tx || lock.Optimistic && lock.Call.Contains(e) && tx.Assumed) {
				m.EndSpan(m.Emit(trace.Unlock), lock)
			}
		}
	})
	return e
}

func (m *Host) finishCall(kind trace.Kind, r *request, h *handle) *interp.Value {
	var e *trace.Event
	if !h.nested {
		e = m.finish(kind, m.txOf(h, r))
	}
	return m.outcome(e, r.result, r.Func, new(handle))
}

// inTx runs a callback in a transaction, which commits unless the callback fails.
func (m *Host) inTx(r *request, h *handle) *interp.Value {
	context := r.context
	if r.Library != nil && r.Library.TxInContext {
		carried := []*interp.Value{interp.OrNil(context), txKey, handleValue(flow.Unknown, h)}
		context = m.NewValue(interp.Value{Op: trace.OpContext, Type: flow.Unknown, Args: carried})
	}
	given := *h
	given.event = nil
	result := m.runCallback(r, context, handleValue(flow.Unknown, &given))
	if result == nil {
		result = interp.NilValue
	}
	err := result
	if result.Op == trace.OpTuple && len(result.Args) > 0 {
		err = result.Args[len(result.Args)-1]
	}
	if fails := m.Truth(err); !h.nested {
		m.When(fails, func() { m.finish(trace.Rollback, h.tx) })
		m.When(fails.Not(), func() {
			if commit := m.finish(trace.Commit, h.tx); commit != nil {
				err = m.Choice(m.And(m.Guard, m.Failed(commit)), m.NewValue(interp.Value{Op: trace.OpError, Type: flow.Unknown}), err)
			}
		})
	}
	if r.result.Kind != flow.Results {
		return err
	}
	results := m.Opaque(r.result, "", nil)
	if result.Op == trace.OpTuple && len(result.Args) == len(results.Args) {
		results = m.Tuple(slices.Clone(result.Args)...)
	}
	if len(results.Args) > 0 {
		results.Args[len(results.Args)-1] = err
	}
	return results
}

// control carries out a statement that begins, ends or locks, and reports whether it was one.
// What belongs to a session holds nothing if the statement is sent to a pool.
func (m *Host) control(s *sqltext.Statement, st *statement, tx *trace.Event, onPool bool) (*trace.Event, bool) {
	switch s.Verb {
	case sqltext.Begin:
		if onPool {
			return nil, true
		}
		return m.beginEvent(state.Table, &trace.Hold{Isolation: s.Isolation, Assumed: true}), true
	case sqltext.Commit:
		return m.finish(trace.Commit, tx), true
	case sqltext.Rollback:
		return m.finish(trace.Rollback, tx), true
	case sqltext.SetIsolation:
		if tx != nil {
			tx.Isolation = s.Isolation
		}
	case sqltext.Lock:
		e := m.Emit(trace.Lock)
		e.Resource, e.Label, e.Tx = trace.Resource{Store: state.Table, Name: "advisory"}, "the database's lock", tx
		held := m.Guard
		if (s.UntilCommit && tx == nil) || onPool {
			held = cond.False // it ends with its own statement, or lets in whoever gets that connection next
		}
		givesUpAtOnce := s.TryLock && (s.UntilCommit || st.Engines == schema.Postgres) // MySQL's GET_LOCK waits first
		if s.Table == "" {
			e.Key = m.bind(s.LockKey, st.arguments)
		}
		m.OpenSpan(e, &trace.Hold{Distributed: true, UntilCommit: s.UntilCommit, Shared: s.SharedLock, Try: givesUpAtOnce}, held)
		return e, true
	case sqltext.Unlock:
		e := m.Emit(trace.Unlock)
		for _, lock := range e.Within {
			if lock.Kind == trace.Lock && lock.Resource.Store == state.Table && !lock.UntilCommit {
				m.EndSpan(e, lock)
			}
		}
	case sqltext.Define:
	default:
		return nil, false
	}
	return nil, true
}
