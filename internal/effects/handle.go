package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// handle is a library's object: a pool, a transaction, a query being built, a result or a router.
type handle struct {
	library *catalog.Library
	last    *step
	// inPlace says that its methods change it, rather than copy it.
	inPlace bool
	tx      *Event
	// nested says that it is a savepoint, whose end does not end tx.
	nested bool
	event  *Event // whose result it is
	router *router
	// name is the field that holds it, by which a prepared statement finds its named query.
	name string
	// pool is the location from which it, or the handle that it derives from, was loaded.
	pool *cell
	// fields holds the parts of its result, which the code may assign.
	fields *cell
	// advanced says that its first row has been asked for.
	advanced bool
}

// step is one call of a query builder. One with no verb and no clause empties the query.
type step struct {
	previous *step
	depth    int
	verb     catalog.Verb
	clause   catalog.Clause
	args     []*Value
	guard    cond.Cond
}

func (h *handle) add(s step) {
	if s.previous = h.last; h.last != nil {
		s.depth = h.last.depth + 1
	}
	h.last = &s
}

func handleValue(t *flow.Type, h *handle) *Value { return &Value{op: opHandle, typ: t, handle: h} }

// asHandle is v as a handle if it is one, or an unknown value of a store library's type. Otherwise it is nil.
func (m *machine) asHandle(v *Value) *Value {
	if v.op == opHandle {
		return v
	}
	if v.op != opUnknown && v.op != opResult && v.op != opField && (v.op != opStruct || v.cell == nil) {
		return nil
	}
	if known := m.likely(v); known.op == opHandle {
		return known
	}
	library := m.program.libraryOf(v.typ)
	if library == nil || library.Store == catalog.Memory || v.typ.Kind == flow.Struct && !slices.Contains(library.Transactions, v.typ.Base()) {
		return nil
	}
	if v.handle == nil {
		v.handle = &handle{library: library, inPlace: v.typ.Deref().Base() == "Session"}
		if v.home != nil {
			v.handle.name, v.handle.pool = v.home.site().name, v.home.site()
		} else if v.op == opField {
			v.handle.name = v.text
		}
		if slices.Contains(library.Transactions, v.typ.Deref().Base()) {
			v.handle.tx = m.givenTx()
		}
	}
	return handleValue(v.typ, v.handle)
}

// givenTx stands for a transaction that was begun before the trace.
func (m *machine) givenTx() *Event {
	tx := &Event{Kind: Begin, Index: -1, Guard: cond.True, Call: m.frame.call, Resource: Resource{Store: catalog.Table}}
	tx.Hold = &Hold{Start: tx, Given: true, open: cond.True}
	return tx
}

// handleOf is the handle that v may be. Of several, it takes the transaction, or the longer query.
func (m *machine) handleOf(v *Value, library *catalog.Library) *handle {
	var best *handle
	rank := func(h *handle) int {
		rank := 0
		if h.last != nil {
			rank = h.last.depth + 1
		}
		if h.tx != nil {
			rank += 1000
		}
		return rank
	}
	for _, alt := range m.alternatives(orNil(v)) {
		var h *handle
		if inner := m.narrow(alt.value.unboxed()); inner.op == opChoice {
			h = m.handleOf(inner, library)
		} else if inner.op == opAddr && inner.cell.value != nil && m.plain(inner.cell.value).op == opHandle {
			h = m.plain(inner.cell.value).handle
		} else if found := m.asHandle(inner); found != nil {
			h = found.handle
		}
		if h != nil && (best == nil || rank(h) > rank(best)) {
			best = h
		}
	}
	if best == nil {
		return &handle{library: library}
	}
	return best
}

// handleField is a field of a handle: part of a result, or an embedded handle, which is the same to the engine.
func (m *machine) handleField(v *Value, name string, t *flow.Type) *Value {
	if h := v.handle; h.library != nil {
		if f := h.library.Lookup(v.typ.Deref().Base(), name); f.Action == catalog.Outcome {
			return m.outcome(h.event, t, f, h)
		} else if f.Action == catalog.OpenTx && h.tx == nil {
			return zeroOf(t)
		}
	}
	if m.program.libraryOf(t) == nil {
		return unknown(t)
	}
	return v
}

func (m *machine) adoptHandle(v *Value, depth int) *Value {
	foreign := v.handle
	h := &handle{library: foreign.library, inPlace: foreign.inPlace, router: foreign.router, name: foreign.name}
	if foreign.tx != nil {
		h.tx = m.givenTx()
		h.tx.Isolation, h.tx.Assumed = foreign.tx.Isolation, true
	}
	var steps []*step
	for s := foreign.last; s != nil; s = s.previous {
		steps = append(steps, s)
	}
	for _, s := range slices.Backward(steps) {
		h.add(step{verb: s.verb, clause: s.clause, args: m.adoptAll(s.args, depth), guard: cond.True})
	}
	return handleValue(v.typ, h)
}

// affected marks the number of rows that an operation matched.
const affected = "(rows)"

// outcome is what an operation returns, going by the types of its results. e may be nil.
func (m *machine) outcome(e *Event, t *flow.Type, f catalog.Func, from *handle) *Value {
	types := []*flow.Type{t}
	if t.Kind == flow.Results {
		types = t.Args
	}
	tellsMiss := slices.ContainsFunc(types, func(t *flow.Type) bool { return t.Kind == flow.Bool })
	missIsError := e != nil && (e.missIsError || f.Action == catalog.Outcome && f.Has(catalog.MissIsError) && !e.Counts && e.Kind == Read) && (!tellsMiss || f.Action == catalog.Outcome)
	results := make([]*Value, len(types))
	for i, t := range types {
		switch library := m.program.libraryOf(t); {
		case library != nil && (library.Store != catalog.Memory || library.Default == catalog.Step) && !t.Failure:
			results[i] = handleValue(t, &handle{library: library, event: e, tx: from.tx, pool: from.pool, nested: from.nested})
		case e == nil:
			results[i] = unknown(t)
		case t.Failure:
			results[i] = nilValue
			if missIsError {
				results[i] = choice(m.missing(e), missError, nilValue)
			}
			failed := m.failed(e)
			if from.advanced { // each row can fail anew
				failed = m.newAtom(atom{relation: failure, event: e})
			}
			results[i] = choice(failed, &Value{op: opError, typ: t}, results[i])
		case t.Kind == flow.Bool && !missIsError:
			results[i] = boolean(m.And(m.missing(e).Not(), m.failed(e).Not()))
		default:
			results[i] = m.resultValue(e, t, f.Has(catalog.Counts), !missIsError && !tellsMiss)
			if missIsError && t.Kind == flow.Pointer && e.Resource.Store == catalog.Table {
				results[i] = choice(m.missing(e), zeroOf(t), results[i])
			}
		}
	}
	if t.Kind == flow.Results {
		return tuple(results...)
	}
	return results[0]
}

func (m *machine) resultValue(e *Event, t *flow.Type, counts, zeroIsMiss bool) *Value {
	if e.Query != nil && e.Resource.Store == catalog.Table && t.Kind != flow.Number && t.Kind != flow.Bool {
		c := m.allocate(t)
		m.scanInto(e, addressOf(c), 0)
		return m.peek(c)
	}
	v := &Value{op: opResult, typ: t, event: e, origins: []Origin{{e, ""}}}
	if counts = (counts || e.Counts) && t.Kind != flow.String; counts || e.Kind == Read && zeroIsMiss && e.Resource.Store == catalog.Keys {
		v.zeroIsMiss, v.isLength = true, counts
	}
	if counts && (e.Kind == Write || e.Query != nil && e.Aggregate == "") {
		v.text = affected
	}
	if e.Query != nil && e.Kind == Read && !counts && len(e.outputs) > 0 {
		return m.output(e, 0, t)
	}
	return v
}
