package model

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// handle is a library's object: a pool, a transaction, a query being built, a result or a router.
type handle struct {
	library *catalog.Library
	last    *step
	// inPlace says that its methods change it, rather than copy it.
	inPlace bool
	tx      *trace.Event
	// nested says that it is a savepoint, whose end does not end tx.
	nested bool
	event  *trace.Event // whose result it is
	// sent qualifies the call that gave that result.
	sent   catalog.Flag
	router *router
	// routes holds the handlers that are to be registered behind router.
	routes []*interp.Value
	// name is the field that holds it, by which a prepared statement finds its named query.
	name string
	// pool is the location from which it, or the handle that it derives from, was loaded.
	pool *interp.Cell
	// guessed says that it comes from code that was not followed, and may be a transaction.
	guessed bool
	// fields holds the parts of its result, which the code may assign.
	fields *interp.Cell
	// advanced says that its first row has been asked for.
	advanced bool
	// serial says that a scheduler, or an option of one, keeps a job from overlapping itself.
	serial bool
	// options holds what a dependency injector is to be given.
	options []option
	// refused holds where a hook has failed the write whose result it is.
	refused cond.Cond
	// watches holds the WATCH of each key, for the connection that it is.
	watches []*trace.Event
	// unread lists the statements of a batch whose results have not been asked for yet.
	unread []*trace.Event
	// absent holds where it is nil.
	absent cond.Cond
}

// step is one call of a query builder. One with no verb and no clause empties the query.
type step struct {
	previous *step
	depth    int
	verb     state.Verb
	clause   catalog.Clause
	args     []*interp.Value
	guard    cond.Cond
	// awaits is the call that has left a callback for the result of a statement in a batch, or nil.
	awaits *request
}

func (h *handle) add(s step) {
	s.previous, s.depth = h.last, h.depth()+1
	h.last = &s
}

// resume lets the result of a read go on with its query, as in Find(&page).Limit(-1).Count(&total).
func (h *handle) resume(query *handle, read *statement) {
	if h.last = query.last; read.modelType != nil && query.Subject() == "" {
		h.add(step{clause: catalog.From, args: []*interp.Value{{Op: trace.OpZero, Type: read.modelType}}, guard: cond.True})
	}
}

// depth counts h's steps.
func (h *handle) depth() int {
	if h.last == nil {
		return 0
	}
	return h.last.depth
}

// steps lists h's steps from the first.
func (h *handle) steps() (steps []*step) {
	for s := h.last; s != nil; s = s.previous {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

func handleValue(t *flow.Type, h *handle) *interp.Value {
	return (&interp.Value{Op: trace.OpHandle, Type: t}).WithHandle(h)
}

// handleIn is the handle that v is, or nil.
func handleIn(v *interp.Value) *handle {
	if v.Op != trace.OpHandle {
		return nil
	}
	return v.Handle().(*handle)
}

// Blank reports whether h is a router that maker has made, with no route yet.
func (h *handle) Blank(maker *trace.Entry) bool {
	return h.router != nil && h.router.maker == maker && !h.router.routed
}

// Fillable reports whether h is a router.
func (h *handle) Fillable() bool { return h.router != nil }

// Absent holds where h is a lock that was not obtained.
func (h *handle) Absent() cond.Cond { return h.absent }

// IsQuery reports whether h is a whole statement, rather than a condition or a connection.
func (h *handle) IsQuery() bool {
	for s := h.last; s != nil; s = s.previous {
		if s.verb != state.NoVerb {
			return true
		}
	}
	return isRawText(h)
}

// Subject names the last table or model that h was given.
func (h *handle) Subject() string {
	for s := h.last; s != nil; s = s.previous {
		if (s.clause == catalog.From || s.clause == catalog.Model) && len(s.args) > 0 {
			return s.args[0].Type.Record().Name + s.args[0].Unboxed().Known().Text
		}
	}
	return ""
}

// FoundIn remembers the first location from which h was loaded.
func (h *handle) FoundIn(holder *interp.Cell) { h.pool = cmp.Or(h.pool, holder.Site()) }

// asHandle is v as a handle if it is one, or an unknown value of a store library's type. Otherwise it is nil.
func (m *Host) asHandle(v *interp.Value) *interp.Value {
	if v.Op == trace.OpHandle {
		return v
	}
	if v.Op != trace.OpUnknown && v.Op != trace.OpResult && v.Op != trace.OpField && (v.Op != trace.OpStruct || v.Cell == nil) {
		return nil
	}
	if known := m.Likely(v); known.Op == trace.OpHandle {
		return known
	}
	library := m.Program.LibraryOf(v.Type)
	if !m.Program.IsStoreType(v.Type) || (v.Type.Kind == flow.Struct && !slices.Contains(library.Transactions, v.Type.Base())) {
		return nil
	}
	if v.Handle() == nil {
		h := &handle{library: library, guessed: v.Source&trace.FromGuess != 0}
		h.inPlace = library.Resets && v.Type.Deref().Base() == "Session"
		if v.Home != nil {
			h.name, h.pool = v.Home.Site().Name, v.Home.Site()
		} else if v.Op == trace.OpField {
			h.name = v.Text
		}
		if slices.Contains(library.Transactions, v.Type.Deref().Base()) {
			h.tx = m.givenTx()
		}
		v.WithHandle(h)
	}
	return handleValue(v.Type, v.Handle().(*handle))
}

// givenTx stands for a transaction that was begun before the trace.
func (m *Host) givenTx() *trace.Event {
	tx := &trace.Event{Kind: trace.Begin, Index: -1, Guard: cond.True, Call: m.CurrentCall(), Resource: trace.Resource{Store: state.Table}}
	tx.Hold = &trace.Hold{Start: tx, Given: true, Open: cond.True, Isolation: m.isolation(nil)}
	return tx
}

// handleOf is the handle that v may be. Of several, it takes the transaction, or the longer query.
func (m *Host) handleOf(v *interp.Value, library *catalog.Library) *handle {
	var best *handle
	rank := func(h *handle) int {
		rank := h.depth()
		if h.tx != nil {
			rank += 1000
		}
		return rank
	}
	for _, alt := range m.Alternatives(interp.OrNil(v)) {
		var h *handle
		if inner := m.Narrow(alt.Value.Unboxed()); inner.Op == trace.OpChoice {
			h = m.handleOf(inner, library)
		} else if inner.Op == trace.OpAddr && m.holdsHandle(inner.Cell) {
			h = m.handleOf(m.Peek(inner.Cell), library)
		} else if found := m.asHandle(inner); found != nil {
			h = handleIn(found)
		} else if embedded := m.embeddedHandle(alt.Value); embedded != nil {
			h = m.handleOf(embedded, library)
		}
		if h != nil && (best == nil || rank(h) > rank(best)) {
			best = h
		}
	}
	if best == nil {
		return &handle{library: library, guessed: v != nil && v.Source&trace.FromGuess != 0}
	}
	return best
}

// holdsHandle reports whether a cell has a handle in it, and not behind a pointer.
func (m *Host) holdsHandle(c *interp.Cell) bool {
	return (c.Value != nil || m.Program.IsStoreType(c.Type)) && m.Likely(m.Peek(c)).Op == trace.OpHandle
}

// embeddedHandle is what one of the program's own wrappers embeds, as in struct{ *sqlx.Tx }. It is nil for any other value.
func (m *Host) embeddedHandle(wrapper *interp.Value) *interp.Value {
	d := m.Program.Decl(wrapper.Type.Deref().Name)
	if d == nil || wrapper.Op != trace.OpBoxed {
		return nil
	}
	for _, field := range d.Fields {
		if field.Embedded && field.Type.Kind == flow.Struct && m.Program.Decl(field.Type.Name) != nil {
			inner := m.Compose(trace.OpBoxed, field.Type, m.FieldOf(m.recordOf(wrapper), field.Name, field.Type))
			if embedded := m.embeddedHandle(inner); embedded != nil {
				return embedded
			}
		}
		if !field.Embedded || (field.Type.Kind != flow.Interface && !m.Program.IsStoreType(field.Type)) {
			continue
		}
		// Only a wrapper that is held by value is looked into further: one behind a pointer may hold itself.
		inner := m.Narrow(m.FieldOf(m.recordOf(wrapper), field.Name, field.Type))
		if m.asHandle(inner.Unboxed()) != nil || inner.Unboxed().Op == trace.OpStruct {
			return inner
		}
	}
	return nil
}

// handleField is a field of a handle: part of a result, or an embedded handle, which is the same to the engine.
func (m *Host) handleField(v *interp.Value, name string, t *flow.Type) *interp.Value {
	if h := handleIn(v); h.library != nil {
		if f := h.library.Lookup(v.Type.Deref().Base(), name); f.Action == catalog.Outcome {
			return m.outcome(h.event, t, f, h)
		} else if f.Action == catalog.OpenTx && h.tx == nil && !h.guessed {
			return m.ZeroOf(t)
		}
	}
	if m.Program.LibraryOf(t) == nil {
		return m.Unknown(t)
	}
	return v
}

// Adopt translates a handle of an earlier trace.
func (m *Host) Adopt(v *interp.Value) *interp.Value {
	foreign := handleIn(v)
	h := &handle{library: foreign.library, inPlace: foreign.inPlace, name: foreign.name, serial: foreign.serial, guessed: foreign.guessed}
	if foreign.router != nil {
		h.router = m.newRouter(foreign.router, false)
	}
	if foreign.tx != nil {
		h.tx = m.Given(foreign.tx)
	}
	for _, o := range foreign.options {
		h.options = append(h.options, option{m.AdoptAll([]*interp.Value{o.value})[0], o.invoke})
	}
	for _, s := range foreign.steps() {
		h.add(step{verb: s.verb, clause: s.clause, args: m.AdoptAll(s.args), guard: cond.True})
	}
	return handleValue(v.Type, h)
}
