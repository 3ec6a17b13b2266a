package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// outcome is what an operation returns, going by the types of its results. e may be nil.
func (m *Host) outcome(e *trace.Event, t *flow.Type, f catalog.Func, from *handle) *interp.Value {
	types := t.Members()
	tellsMiss := slices.ContainsFunc(types, func(t *flow.Type) bool { return t.Kind == flow.Bool })
	missIsError := e != nil && failsOnMiss(e, f) && (!tellsMiss || f.Action == catalog.Outcome)
	answered := false
	if e != nil && f.Has(catalog.Changes) {
		requireChange(e)
	}
	results := make([]*interp.Value, len(types))
	for i, t := range types {
		switch library := m.Program.LibraryOf(t); {
		case isHandleType(t, library):
			h := &handle{library: library, event: e, sent: f.Flags, tx: from.tx, pool: from.pool, nested: from.nested, guessed: from.guessed}
			h.refused, results[i] = from.refused, handleValue(t, h)
			if e != nil && library.InProcess && e.Kind == trace.Read { // a cache's item, which is nil on a miss
				h.absent = m.Missing(e)
			}
		case e == nil:
			results[i] = m.Unknown(t)
		case t.Failure:
			results[i] = interp.NilValue
			if missIsError {
				results[i] = m.Choice(m.Missing(e), interp.MissError, interp.NilValue)
			}
			failed := m.Or(m.Failed(e), from.refused)
			if from.advanced { // each row can fail anew
				failed = m.FailsAgain(e)
			}
			results[i] = m.Choice(failed, m.NewValue(interp.Value{Op: trace.OpError, Type: t}), results[i])
		case t.Kind == flow.Bool && f.Has(catalog.TrueIfLost):
			if results[i] = m.Unknown(t); !answered {
				results[i], answered = m.Boolean(m.Missing(e)), true
			}
		case t.Kind == flow.Bool && !missIsError:
			results[i] = m.Boolean(m.And(m.Missing(e).Not(), m.Failed(e).Not()))
		case (f.Flags|from.sent)&catalog.Lifetime != 0:
			results[i] = m.Choice(m.Missing(e), m.NewValue(interp.Value{Op: trace.OpConst, Type: t, Text: "-2"}), m.resultValue(e, t, false, false))
		default:
			results[i] = m.resultValue(e, t, f.Has(catalog.Counts), !missIsError && !tellsMiss)
			if missIsError && t.Kind == flow.Pointer && e.Resource.Store == state.Table {
				results[i] = m.Choice(m.Missing(e), m.ZeroOf(t), results[i])
			}
		}
	}
	if e != nil && e.Kind == trace.Lock && len(results) > 0 && results[0].Op == trace.OpHandle {
		handleIn(results[0]).absent = m.Or(e.Failed, e.Missing)
	}
	if t.Kind == flow.Results {
		return m.Tuple(results...)
	}
	return results[0]
}

// requireChange restates an update that sets one constant as one of the rows that lack it, which are those that it counts as changed.
func requireChange(e *trace.Event) {
	if e.Query != nil && len(e.Sets) == 1 && e.Sets[0].Value.IsConstant() && !e.Sets[0].Relative && !e.Filters(e.Sets[0].Column) {
		e.Where = append(e.Where, predicate(e.Sets[0].Name, "!=", e.Sets[0].Value))
	}
}

// isHandleType reports whether a library's type is one of its objects, rather than data or an error. library may be nil.
func isHandleType(t *flow.Type, library *catalog.Library) bool {
	isData := t.Failure || t.Kind == flow.Map || (t.Kind == flow.Slice && t.Elem.Kind == flow.Map)
	return library != nil && !isData && (library.Store != state.Memory || library.Default == catalog.Step)
}

// failsOnMiss reports whether f gives the not-found error where e finds nothing.
func failsOnMiss(e *trace.Event, f catalog.Func) bool {
	asksForRow := (f.Action == catalog.Outcome || f.Action == catalog.Scan) && f.Has(catalog.MissIsError) && !e.Counts && e.Kind == trace.Read
	return (e.MissIsError || asksForRow) && !f.Has(catalog.NilReply)
}

func (m *Host) resultValue(e *trace.Event, t *flow.Type, counts, zeroIsMiss bool) *interp.Value {
	if e.Query != nil && e.Resource.Store == state.Table && t.Kind != flow.Number && t.Kind != flow.Bool {
		c := m.Allocate(t)
		m.scanInto(e, m.AddressOf(c), 0)
		return m.Peek(c)
	}
	v := m.NewValue(interp.Value{Op: trace.OpResult, Type: t, Event: e, Origins: originIn(e, "")})
	canMiss := e.Resource.Store == state.Keys && (e.Kind == trace.Read || e.MissIsError)
	if counts = (counts || e.Counts) && t.Kind != flow.String; counts || (canMiss && zeroIsMiss) {
		v.ZeroIsMiss, v.IsLength = true, counts
	}
	if counts && (e.Kind == trace.Write || e.Query != nil && e.Aggregate == "") {
		v.Text = interp.Affected
	}
	if e.Query != nil && e.Kind == trace.Read && !counts && len(e.Outputs) > 0 {
		return m.output(e, 0, t)
	}
	return v
}
