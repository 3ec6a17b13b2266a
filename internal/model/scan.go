package model

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// The targets of a Scan may be out of sight, where a mapper or reflection makes them from a pointer:
//
//	rows.Scan(mapper.Addr(&user)...)
//	rows.Scan(reflect.ValueOf(&user).Elem().Field(i).Addr().Interface())
//
// The row then goes to what that pointer points to.

// scanTarget gives an output of e to one of a Scan's arguments. filled lists the records that have been given the whole row.
func (m *Host) scanTarget(e *trace.Event, target *interp.Value, index int, filled map[*interp.Cell]bool) {
	if pointer := m.pointerBehind(target); pointer != nil {
		if !filled[pointer.Cell] {
			filled[pointer.Cell] = true
			m.scanInto(e, pointer, index)
		}
		return
	}
	if e != nil && m.isScanner(target) {
		m.Loosen(m.recordOf(target), m.output(e, index, flow.Unknown))
	}
	m.scanInto(e, target, index)
}

// isScanner reports whether v is a struct with a Scan method of the program's own, which may write through the pointers that it holds.
func (m *Host) isScanner(v *interp.Value) bool {
	t := m.Narrow(v).Type.Deref()
	return t.Kind == flow.Struct && m.Program.Decl(t.Name) != nil && !m.isRecord(t)
}

// maxMakings is the number of values among which the pointer behind a target is sought.
const maxMakings = 64

// pointerBehind finds the address of a record from which an unknown target was made, or else nil.
// The nearest wins, and of a call's arguments the last, since a mapper and its options come first.
func (m *Host) pointerBehind(target *interp.Value) *interp.Value {
	if m.Likely(target).Op == trace.OpAddr || m.Likely(target).Op == trace.OpStruct {
		return nil
	}
	makings := []*interp.Value{target}
	for i := 0; i < min(len(makings), maxMakings); i++ {
		v := m.Narrow(m.Narrow(makings[i]).Unboxed())
		if v.Op == trace.OpAddr && !v.Cell.Shared && m.isRecord(v.Cell.Type) {
			return v
		}
		if v.Op == trace.OpResult || v.Op == trace.OpClosure {
			continue
		}
		for _, part := range slices.Backward(v.Args) {
			if part != nil && !slices.Contains(makings, part) {
				makings = append(makings, part)
			}
		}
	}
	return nil
}

// visitRows calls a request's callback with a record that e has found, in each parameter that is an empty interface.
func (m *Host) visitRows(r *request, st *statement, e *trace.Event) {
	visit := m.Likely(m.callback(r))
	if visit.Op != trace.OpClosure || st.modelType == nil {
		return
	}
	pointer := &flow.Type{Kind: flow.Pointer, Elem: st.modelType}
	r.into = m.Compose(trace.OpBoxed, pointer, m.loaded(e, pointer, 0))
	m.When(m.And(m.Missing(e).Not(), m.Failed(e).Not()), func() { m.runCallback(r, nil, nil) })
}

// visitBatch calls a request's callback once e has found rows. That is given a handle with no query.
func (m *Host) visitBatch(r *request, from *handle, e *trace.Event) {
	blank := handleValue(flow.Unknown, &handle{library: from.library, tx: from.tx, pool: from.pool, guessed: from.guessed})
	m.When(m.And(m.Missing(e).Not(), m.Failed(e).Not()), func() { m.runCallback(r, r.context, blank) })
}

// loosenTargets makes unknown what a library may have written through its arguments.
func (m *Host) loosenTargets(args []*interp.Value, with *interp.Value) {
	for _, arg := range args {
		if m.mayFill(arg) {
			m.Loosen(arg, with)
		}
	}
}
