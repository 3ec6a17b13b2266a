// Package model says what calls of libraries do, for the interpreter, which knows none.
//
// The catalog gives each function an action. This package carries the actions out, a family to a file:
//
//	compute, errors, iterate       text, encodings and contexts; errors; iterators
//	lock, access                   locks and goroutines; atomics, caches and Redis
//	query, statement, tx           SQL text and builders, and their transactions
//	edited, scan                   a builder's text that the code has changed, and where rows go
//	subquery, pipeline             what a read works out, and the other tables that it asks about
//	upsert, relation               conflict clauses, and the lists that a record holds
//	isolation                      the level at which a transaction runs
//	record, mapping, tables        how an ORM maps structs, and what the schema says
//	route, middleware              routers, and the chain in front of a handler
//	callback, inject               functions that are handed to a library, and dependency injectors
//
// A library's object, such as a pool or a query being built, is a handle. What a call does to shared
// state becomes an event of the trace. A store call that cannot be read is noted, and never guessed at.
package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Host is the interp.Host of one machine.
type Host struct {
	*interp.Machine
	tables *Tables
	// Visits lists the store calls that the trace has come to.
	Visits []Visit

	chain    *chain
	routers  []*router
	injector injector
	// watches lists the WATCH of each connection that was lent to a callback.
	watches []*trace.Event
	// serial holds the jobs that were wrapped so as not to overlap.
	serial    []*interp.Value
	preloaded []preloaded
	// tableNames names the tables that are known only by the value that holds their name.
	tableNames   map[*interp.Value]string
	computations map[*trace.Event]computation
	unseen       map[contextEntry]*interp.Value
}

// Visit is one run of a store call.
type Visit struct {
	Pos finding.Pos
	// Via lists the nearest calls that have led there. One through an interface of the program's own may look like a store call too.
	Via []finding.Pos
	// Callers lists the other packages that have led there.
	Callers []string
	// Looping says that it is in a worker's loop, which serves even if the trace is that of start-up.
	Looping bool
	// Cause and Detail are set if the call could not be read.
	Cause  finding.Cause
	Detail string
}

// New returns the host for a machine.
func New(m *interp.Machine, tables *Tables) *Host {
	return &Host{Machine: m, tables: tables, unseen: map[contextEntry]*interp.Value{}}
}

// ownPos is the current place. Within an executor or a borrowed package, it is the place in the user's code that has led there.
func (m *Host) ownPos() finding.Pos {
	pos := m.Pos()
	for call := m.CurrentCall(); call.Site != nil && call.Parent != nil; call = call.Parent {
		if !call.Func.Package().Borrowed && !m.tables.Executors().Relays(pos) {
			break
		}
		pos = call.Parent.Func.Pos(call.Site)
	}
	return pos
}

// maxLayers is how many layers may lie between a call that looks like a store's and the store.
const maxLayers = 3

func (m *Host) visit(cause finding.Cause, detail string) Visit {
	v := Visit{Pos: m.ownPos(), Looping: m.Loop.Serves(), Cause: cause, Detail: detail}
	for call := m.CurrentCall(); call.Site != nil && call.Parent != nil; call = call.Parent {
		pos := call.Parent.Func.Pos(call.Site)
		if len(v.Via) < maxLayers && !m.tables.Executors().Relays(pos) {
			v.Via = append(v.Via, pos)
		}
		if pos.Package != v.Pos.Package && !slices.Contains(v.Callers, pos.Package) {
			v.Callers = append(v.Callers, pos.Package)
		}
	}
	return v
}

// cannotRead notes a store call that is not understood.
func (m *Host) cannotRead(cause finding.Cause, detail string) {
	m.Visits = append(m.Visits, m.visit(cause, detail))
}

// family carries out a request if its action is one of the family's, and reports whether it was.
type family func(*request) (*interp.Value, bool)

// CallLibrary carries out a function that is not followed.
func (m *Host) CallLibrary(c *link.Callee, args []*interp.Value, typeArgs []*flow.Type, t *flow.Type) *interp.Value {
	switch {
	case c == onceCaller:
		return m.callOnce(args[0], args[1], t)
	case c == forward, c == backward:
		m.iterate(c, args[0], args[len(args)-1])
		return nil
	case c == nextCaller:
		return m.next(args, t)
	case c.Declared != nil:
		return m.callDeclared(c, args, t)
	case c.Library.Action == catalog.Exit:
		m.Guard = cond.False
		return nil
	case c.Library.Action == catalog.Log:
		m.noteLog(args)
		return m.keepContext(m.Opaque(t, "", nil), args)
	}
	if c.Library.Sends() && !c.Library.Has(catalog.Unread) {
		m.Visits = append(m.Visits, m.visit(0, ""))
	}
	r := m.newRequest(c, c.Library, args, typeArgs, t)
	defer requests.Put(r)
	for _, carryOut := range []family{m.generates, m.computes, m.synchronizes, m.serves, m.injects, m.accesses, m.queries} {
		if result, ok := carryOut(r); ok {
			if result == nil && m.Guard != cond.False {
				return m.Opaque(t, c.Name, nil)
			}
			return result
		}
	}
	return m.keepContext(m.callOutside(r), args)
}

// Summarize records the logging and the refusal of a function that is not followed.
func (m *Host) Summarize(fn *link.Function, args []*interp.Value, result *interp.Value) *interp.Value {
	if fn.Observes {
		m.noteLog(args)
	}
	tellsFailure := func(arg *interp.Value) bool {
		return arg.Type.Failure || arg.Op == trace.OpError || m.isErrorStatus(arg)
	}
	if fn.Reaches(link.Response) && !fn.Observes && slices.ContainsFunc(args, tellsFailure) {
		m.Emit(trace.Refuse)
	}
	return m.keepContext(result, args)
}

// keepContext takes a context that unknown code returns for one that derives from the context it was given.
func (m *Host) keepContext(result *interp.Value, args []*interp.Value) *interp.Value {
	given := slices.IndexFunc(args, m.isContext)
	if given < 0 || len(result.Members()) == 0 || !result.Members()[0].Type.IsContext() {
		return result
	}
	if result.Op != trace.OpTuple {
		return args[given]
	}
	return m.Tuple(slices.Concat(args[given:given+1], result.Args[1:])...)
}

// Field gives a column of a loaded record, or a field of a handle.
func (m *Host) Field(v *interp.Value, name string, t *flow.Type) *interp.Value {
	if v.Op == trace.OpRow {
		return m.column(v, name, t)
	}
	if h := m.asHandle(v); h != nil {
		return m.handleField(h, name, t)
	}
	return nil
}

// FieldAddress gives the address of a field of a handle, which the code may assign.
func (m *Host) FieldAddress(pointer *interp.Value, name string, t *flow.Type) *interp.Value {
	v := m.asHandle(pointer)
	if v == nil {
		return nil
	}
	field, h := m.handleField(v, name, t), handleIn(v)
	if field == v {
		return v
	}
	if h.fields == nil {
		h.fields = m.Allocate(flow.Unknown)
	}
	c := m.FieldCell(h.fields, name, t)
	if c.Value == nil || h.event == nil {
		c.Value = field
	}
	return m.AddressOf(c)
}
