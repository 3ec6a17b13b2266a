package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// queued is the place in a batch that holds its statements, as the steps of a handle. It is nil if the batch is out of sight.
func (m *machine) queued(batch *Value) *cell {
	if batch = m.likely(batch); batch.op != opAddr || batch.cell.shared {
		return nil
	}
	return m.fieldCell(batch.cell, pointee, flow.Unknown)
}

func (m *machine) enqueue(r *request) {
	if c := m.queued(r.receiver); c != nil {
		h := &handle{last: m.handleOf(m.peek(c), r.Library).last}
		h.add(step{clause: catalog.Raw, args: r.args, guard: m.guard})
		m.assign(c, handleValue(flow.Unknown, h))
	}
}

// sendBatch runs a batch's statements in the handle's transaction, or else in one of their own.
func (m *machine) sendBatch(r *request, from *handle) *Value {
	m.stores = append(m.stores, m.pos())
	var steps []*step
	if c := m.queued(r.arg(0)); c != nil {
		for s := m.handleOf(m.peek(c), r.Library).last; s != nil; s = s.previous {
			steps = append(steps, s)
		}
	}
	if len(steps) == 0 {
		m.cannotRead("the statements of the batch are not in sight")
		return m.outcome(m.unreadable(catalog.NoVerb, m.txOf(from, r)), r.result, r.Func, from)
	}
	h := m.begin(r, from)
	var last *Event
	for _, s := range slices.Backward(steps) {
		st := &statement{library: r.Library}
		m.applyStep(st, s.clause, s.args)
		m.when(s.guard, func() { last = m.runText(st, h, h.tx) })
	}
	if !h.nested {
		m.finish(Commit, h.tx)
	}
	if len(steps) > 1 {
		last = nil // which statement a result belongs to is not followed
	}
	return m.outcome(last, r.result, r.Func, from)
}
