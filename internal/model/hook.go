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

// gorm calls a record's hooks in the transaction of the write, and opens one if there is none:
//
//	db.Create(&p)    BEGIN; p.BeforeCreate(tx); INSERT; p.AfterCreate(tx); COMMIT
//
// A hook that fails rolls all of it back. Only hooks that reach a store are run.

// runHooked runs a built statement between its record's hooks. It gives the handle from which the result derives.
func (m *Host) runHooked(r *request, st *statement, from *handle) (*trace.Event, *handle) {
	before, after := m.hooksOf(r, st)
	lists := m.savedLists(r, st)
	if len(before)+len(after)+len(lists) == 0 {
		return m.runBuilt(r, st, m.txOf(from, r)), from
	}
	var e *trace.Event
	in := m.begin(&request{Func: r.Func}, &handle{tx: from.tx, pool: from.pool})
	if in.event = nil; !in.nested {
		in.tx.Implicit = true
	}
	refused := m.runHooks(before, in, cond.False)
	m.When(refused.Not(), func() {
		if e = m.runBuilt(r, st, in.tx); e != nil {
			m.linkSaved(st, lists, e)
		}
	})
	failed := refused
	if e != nil {
		failed = m.Or(refused, m.Failed(e))
	}
	failed = m.runHooks(after, in, failed)
	if !in.nested {
		m.When(failed, func() { m.finish(trace.Rollback, in.tx) })
		m.When(failed.Not(), func() { m.finish(trace.Commit, in.tx) })
	}
	result := *from
	result.refused = failed
	return e, &result
}

// hooksOf lists the hooks that run before and after a write, bound to its record.
func (m *Host) hooksOf(r *request, st *statement) (before, after []*interp.Value) {
	record, verb := cmp.Or(st.keyed, st.record), st.verb
	if r.Library.Around == nil || r.Has(catalog.NoHooks) || record == nil || verb == state.Get {
		return nil, nil
	}
	if r.Has(catalog.InsertsNew) {
		record = st.record
		if _, unset := m.keyOf(st, record); m.Implies(m.Guard, unset) {
			verb = state.Insert
		}
	}
	if boxed := m.Narrow(record); boxed.Op == trace.OpBoxed && boxed.Type.Kind == flow.Pointer && boxed.Type.Elem.Kind == flow.Pointer {
		if c := m.PlaceOf(boxed, boxed.Type.Elem); c != nil { // db.Create(&p), where p is a pointer itself
			record = m.Compose(trace.OpBoxed, boxed.Type.Elem, m.Peek(c))
		}
	}
	bound := func(names []string) (hooks []*interp.Value) {
		for _, name := range names {
			hooks = append(hooks, m.FunctionsIn(record, func(method string) bool { return method == name })...)
		}
		return slices.DeleteFunc(hooks, func(hook *interp.Value) bool { return !hook.Callee.Fn.Reaches(link.Store) })
	}
	return bound(r.Library.Around[verb].Before), bound(r.Library.Around[verb].After)
}

// runHooks calls each hook where nothing has failed yet, and says where something has after that.
func (m *Host) runHooks(hooks []*interp.Value, in *handle, failed cond.Cond) cond.Cond {
	for _, hook := range hooks {
		m.When(failed.Not(), func() {
			var args []*interp.Value
			for _, t := range hook.Params() {
				args = append(args, handleValue(t, in))
			}
			if err := m.Call(hook, args, flow.Unknown); err != nil && len(hook.Callee.Fn.Results()) == 1 {
				failed = m.Or(failed, m.And(m.Guard, m.Truth(err)))
			}
		})
	}
	return failed
}

// hookArguments gives a write's hook that is an entry of its own the transaction that its ORM would.
func (m *Host) hookArguments(madeUp []*interp.Value) []*interp.Value {
	fn := m.Task.Fn
	if !m.Program.IsHook(fn) || m.Entry.Detached || len(madeUp) == 0 {
		return madeUp
	}
	last := madeUp[len(madeUp)-1]
	if library := m.Program.LibraryOf(last.Type); library != nil && library.RunsInWrite(fn.BaseName()) {
		given := handleValue(last.Type, &handle{library: library, tx: m.givenTx()})
		return append(slices.Clone(madeUp[:len(madeUp)-1]), given)
	}
	return madeUp
}
