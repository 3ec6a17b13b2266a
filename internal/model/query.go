package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// queries handles transactions, and the building, running and reading of queries.
func (m *Host) queries(r *request) (*interp.Value, bool) {
	if r.Action < catalog.Begin {
		return nil, false
	}
	if r.Action == catalog.Configure {
		m.configure(r)
		return nil, true
	}
	if i := slices.Index(r.Takes, catalog.On); i >= 0 && i < len(r.args) {
		on := r.args[i]
		if r.receiver != nil && r.Action != catalog.Scan { // a query that is given a handle to run on
			runner := *m.handleOf(r.receiver, r.Library)
			runner.tx = m.handleOf(on, r.Library).tx
			if on = handleValue(r.result.First(), &runner); r.Action == catalog.Step {
				return on, true
			}
		}
		r.receiver, r.args, r.Takes = on, slices.Concat(r.args[:i], r.args[i+1:]), slices.Concat(r.Takes[:i], r.Takes[i+1:])
	}
	if i := slices.Index(r.Takes, catalog.Raw); i >= 0 && i < len(r.args) {
		r.args = slices.Concat(r.args[:i], []*interp.Value{m.rebuilt(r.args[i])}, r.args[i+1:])
	}
	h := m.handleOf(r.receiver, r.Library)
	row := m.Likely(interp.OrNil(r.receiver))
	if h.event == nil && (row.Op == trace.OpResult || row.Op == trace.OpRow) && r.Action >= catalog.Scan {
		h = &handle{library: r.Library, event: row.Event} // a result that is a plain value
	}
	switch r.Action {
	case catalog.Begin:
		return m.beginCall(r, h), true
	case catalog.Commit:
		return m.finishCall(trace.Commit, r, h), true
	case catalog.Rollback:
		return m.finishCall(trace.Rollback, r, h), true
	case catalog.InTx:
		return m.inTx(r, m.begin(r, h)), true
	case catalog.Step:
		return m.stepCall(r, h), true
	case catalog.Term:
		return m.term(r), true
	case catalog.Run:
		return m.runEach(r, h), true
	case catalog.TableName:
		return m.tableName(r), true
	case catalog.Amount:
		return m.amount(r), true
	case catalog.Enqueue:
		return m.enqueue(r), true
	case catalog.Await:
		m.await(r, h)
		return nil, true
	case catalog.NextResult:
		return m.nextResult(r, h), true
	case catalog.SendBatch:
		return m.sendBatch(r, h), true
	case catalog.Scan:
		filled := map[*interp.Cell]bool{}
		for i, target := range m.arranged(r).args {
			if visit := m.Plain(target); visit.Op == trace.OpClosure && h.event != nil && h.event.Resource.Store == state.Keys {
				return m.Call(visit, []*interp.Value{m.resultValue(h.event, interp.StringType, false, false)}, r.result), true
			} else if visit.Op == trace.OpClosure {
				m.MaybeCall(visit, nil)
			} else {
				m.scanTarget(h.event, target, i, filled)
			}
		}
		m.failAlike(h.event, r)
	case catalog.Outcome:
		if r.Has(catalog.Counts) && m.isSeveralResults(r.receiver) {
			return m.Each(r.receiver, func(result *interp.Value) *interp.Value {
				own := m.handleOf(result, r.Library)
				return m.outcome(own.event, r.result, r.Func, own)
			}), true
		}
	case catalog.NextRow:
		if h.event == nil || h.advanced {
			return nil, true
		}
		if h.advanced = true; m.Loop != h.event.Loop && m.Loop != nil {
			h.event.Many, m.Loop.Rows = true, h.event
		}
		if h.event.Query != nil && h.event.Aggregate != "" && !h.event.Many { // its one row may well say that there are none
			return nil, true
		}
		return m.Boolean(m.Missing(h.event).Not()), true
	}
	return m.outcome(h.event, r.result, r.Func, h), true
}

// maxQueries is the number of different queries that one call is taken to run.
const maxQueries = 4

// runEach runs each of the queries that a receiver may be. h is the longest, which stands for those that only lack some of its steps.
//
//	if id > 0 { db = db.Where("id = ?", id) } else { db = db.Where("name = ?", name) }
func (m *Host) runEach(r *request, h *handle) *interp.Value {
	alternatives := m.Alternatives(interp.OrNil(r.receiver))
	differs := false
	for _, alt := range alternatives {
		other := handleIn(alt.Value.Unboxed())
		if other == nil || len(alternatives) > maxQueries {
			return m.runQuery(r, h)
		}
		differs = differs || (other.last != nil && other.last.depth == h.depth() && other.last != h.last && other.tx == h.tx)
	}
	if !differs {
		return m.runQuery(r, h)
	}
	return m.Each(r.receiver, func(query *interp.Value) *interp.Value {
		one := *r
		return m.runQuery(&one, handleIn(query.Unboxed()))
	})
}

// isSeveralResults reports whether v may be the result of any of a few statements, each of which has a row count of its own.
func (m *Host) isSeveralResults(v *interp.Value) bool {
	events := map[*trace.Event]bool{}
	for _, alt := range m.Alternatives(interp.OrNil(v)) {
		if e := m.handleOf(alt.Value, nil).event; e != nil {
			events[e] = true
		}
	}
	return len(events) > 1 && len(events) <= maxQueries
}

// failAlike gives the failure of e to the other statements whose row may be the one that is scanned,
// as where an interface has two implementations.
func (m *Host) failAlike(e *trace.Event, r *request) {
	for _, alt := range m.Alternatives(interp.OrNil(r.receiver)) {
		if other := m.handleOf(alt.Value, r.Library).event; e != nil && other != nil && other.Failed == cond.False {
			other.Failed = m.Failed(e)
		}
	}
}

func canon(name string) string { return schema.Canon(name) }
