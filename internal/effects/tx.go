package effects

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/sqltext"
)

// txKey is the context key under which a library keeps its transaction.
var txKey = compose(opBoxed, &flow.Type{Kind: flow.String, Name: "racevet.tx", Elem: flow.Unknown}, textValue("tx"))

// txOf is the transaction in which an operation on h runs, or nil.
func (m *machine) txOf(h *handle, r *request) *Event {
	tx := h.tx
	if tx == nil && r.context != nil && r.Library.TxInContext {
		if carried := m.likely(orNil(m.contextValue(r.context, txKey))); carried.op == opHandle {
			tx = carried.handle.tx
		}
	}
	if tx == nil {
		// A transaction begun in text or by a declared function has no handle of its own.
		for _, span := range m.within() {
			if span.Kind == Begin && span.Assumed && span.Resource.Store == r.Library.Store && r.Action != catalog.Begin && m.beneath(span.Call) {
				tx = span
			}
		}
	}
	if tx == nil || !m.Meet(tx.open, m.guard) {
		return nil
	}
	return tx
}

// beneath reports whether the machine is within call, or within its caller.
func (m *machine) beneath(call *Call) bool {
	for at := m.frame.call; at != nil; at = at.Parent {
		if at == call || at == call.Parent && call.Func.Size <= lightWeight {
			return true
		}
	}
	return false
}

func (m *machine) beginEvent(store catalog.Store, hold *Hold) *Event {
	e := m.emit(Begin)
	e.Resource.Store, e.Label = store, "the transaction"
	m.open(e, hold, m.guard)
	return e
}

// begin derives the handle of a transaction. Begun on another's handle, it is that one.
func (m *machine) begin(r *request, from *handle) *handle {
	h := &handle{library: r.Library, inPlace: from.inPlace || r.Library.Resets, last: from.last, tx: m.txOf(from, r)}
	if h.nested = h.tx != nil; !h.nested {
		h.tx = m.beginEvent(r.Library.Store, &Hold{Isolation: m.isolation(r.args)})
		h.event, h.tx.pool = h.tx, from.pool
	}
	return h
}

func (m *machine) isolation(args []*Value) sqltext.Isolation {
	for _, arg := range args {
		options := m.likely(arg)
		if options.op == opAddr {
			options = m.peek(options.cell)
		}
		if options.op != opStruct {
			continue
		}
		if level, ok := m.likely(m.field(options, "Isolation", numberType)).integer(); ok && level > 0 {
			// The levels of database/sql, from LevelReadUncommitted to LevelLinearizable.
			levels := []sqltext.Isolation{
				sqltext.ReadCommitted, sqltext.ReadCommitted, sqltext.ReadCommitted,
				sqltext.RepeatableRead, sqltext.RepeatableRead, sqltext.Serializable, sqltext.Serializable,
			}
			return levels[min(level, len(levels))-1]
		}
		switch level := m.likely(m.field(options, "IsoLevel", stringType)); {
		case level.op != opConst || level.text == "":
		case strings.HasPrefix(level.text, "serial"):
			return sqltext.Serializable
		case strings.HasPrefix(level.text, "repeat"):
			return sqltext.RepeatableRead
		default:
			return sqltext.ReadCommitted
		}
	}
	return sqltext.DefaultIsolation
}

func (m *machine) beginCall(r *request, from *handle) *Value {
	h := m.begin(r, from)
	result := m.outcome(h.event, r.result, r.Func, h)
	if h.event != nil {
		h.tx.open = m.And(h.tx.open, h.event.Failed.Not())
	}
	if h.event != nil && r.receiver != nil && r.receiver.typ.Deref().Base() == "Conn" {
		h.tx.Assumed = true // all that runs on the one connection is in it
	}
	if first := firstResult(r.result); m.program.libraryOf(first) == nil {
		// No handle comes back, so the receiver itself is now in the transaction.
		if !h.nested {
			from.tx, h.tx.Assumed = h.tx, !from.inPlace
		}
	} else if result.op == opTuple {
		result.args[0] = handleValue(first, h)
	} else {
		result = handleValue(first, h)
	}
	return result
}

// finish commits or rolls back, if the transaction is still open, and frees the locks that end with it.
func (m *machine) finish(kind Kind, tx *Event) (e *Event) {
	if tx == nil {
		return nil
	}
	m.when(tx.open, func() {
		e = m.emit(kind)
		m.end(e, tx)
		for _, lock := range e.Within {
			if lock.Kind == Lock && (lock.UntilCommit && lock.Tx == tx || lock.Optimistic && lock.Call.Contains(e) && tx.Assumed) {
				m.end(m.emit(Unlock), lock)
			}
		}
	})
	return e
}

func (m *machine) finishCall(kind Kind, r *request, h *handle) *Value {
	var e *Event
	if !h.nested {
		e = m.finish(kind, m.txOf(h, r))
	}
	return m.outcome(e, r.result, r.Func, new(handle))
}

// inTx runs a callback in a transaction, which commits unless the callback fails.
func (m *machine) inTx(r *request, h *handle) *Value {
	context := r.context
	if r.Library != nil && r.Library.TxInContext {
		context = &Value{op: opContext, typ: flow.Unknown, args: []*Value{orNil(context), txKey, handleValue(flow.Unknown, h)}}
	}
	given := *h
	given.event = nil
	result := m.runCallback(r, context, handleValue(flow.Unknown, &given))
	if result == nil {
		result = nilValue
	}
	err := result
	if result.op == opTuple && len(result.args) > 0 {
		err = result.args[len(result.args)-1]
	}
	if fails := m.truth(err); !h.nested {
		m.when(fails, func() { m.finish(Rollback, h.tx) })
		m.when(fails.Not(), func() {
			if commit := m.finish(Commit, h.tx); commit != nil {
				err = choice(m.And(m.guard, m.failed(commit)), &Value{op: opError, typ: flow.Unknown}, err)
			}
		})
	}
	if r.result.Kind != flow.Results {
		return err
	}
	results := m.opaque(r.result, "", nil)
	if result.op == opTuple && len(result.args) == len(results.args) {
		results = tuple(slices.Clone(result.args)...)
	}
	if len(results.args) > 0 {
		results.args[len(results.args)-1] = err
	}
	return results
}

// OtherDatabase reports whether two events use handles that one struct, or one package, keeps apart.
func OtherDatabase(a, b *Event) bool {
	x, y := a.pool, b.pool
	return x != nil && y != nil && x != y && x.parent == y.parent && x.typ.Deref().Name == y.typ.Deref().Name
}

// control carries out a statement that begins, ends or locks, and reports whether it was one.
func (m *machine) control(s *sqltext.Statement, tx *Event) (*Event, bool) {
	switch s.Verb {
	case sqltext.Begin:
		return m.beginEvent(catalog.Table, &Hold{Isolation: s.Isolation, Assumed: true}), true
	case sqltext.Commit:
		return m.finish(Commit, tx), true
	case sqltext.Rollback:
		return m.finish(Rollback, tx), true
	case sqltext.SetIsolation:
		if tx != nil {
			tx.Isolation = s.Isolation
		}
	case sqltext.Lock:
		e := m.emit(Lock)
		e.Resource, e.Label, e.Tx = Resource{catalog.Table, "advisory"}, "the database's lock", tx
		held := m.guard
		if s.UntilCommit && tx == nil {
			held = cond.False // it ends with its own statement
		}
		m.open(e, &Hold{Distributed: true, UntilCommit: s.UntilCommit, Shared: s.SharedLock}, held)
		return e, true
	case sqltext.Unlock:
		e := m.emit(Unlock)
		for _, lock := range e.Within {
			if lock.Kind == Lock && lock.Resource.Store == catalog.Table && !lock.UntilCommit {
				m.end(e, lock)
			}
		}
	case sqltext.Define:
	default:
		return nil, false
	}
	return nil, true
}
