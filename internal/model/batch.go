package model

import (
	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// queued is the place in a batch that holds its statements, as the steps of a handle. It is nil if the batch is out of sight.
func (m *Host) queued(batch *interp.Value) *interp.Cell {
	if batch = m.Likely(batch); batch.Op != trace.OpAddr || batch.Cell.Shared {
		return nil
	}
	return m.FieldCell(batch.Cell, interp.Pointee, flow.Unknown)
}

func (m *Host) enqueue(r *request) {
	if c := m.queued(r.receiver); c != nil {
		h := &handle{last: m.handleOf(m.Peek(c), r.Library).last}
		h.add(step{clause: catalog.Raw, args: r.args, guard: m.Guard})
		m.Assign(c, handleValue(flow.Unknown, h))
	}
}

// sendBatch runs a batch's statements in the handle's transaction, or else in one of their own.
func (m *Host) sendBatch(r *request, from *handle) *interp.Value {
	var steps []*step
	if c := m.queued(r.arg(0)); c != nil {
		steps = m.handleOf(m.Peek(c), r.Library).steps()
	}
	if len(steps) == 0 {
		m.cannotRead(finding.UnreadText, "the statements of the batch are not in sight")
		return m.outcome(m.unreadable(state.NoVerb, m.txOf(from, r)), r.result, r.Func, from)
	}
	h := m.begin(r, from)
	var last *trace.Event
	for _, s := range steps {
		st := &statement{library: r.Library}
		m.applyStep(st, s.clause, s.args)
		m.When(s.guard, func() { last = m.runText(r, st, h, h.tx) })
	}
	if !h.nested {
		m.finish(trace.Commit, h.tx)
	}
	if len(steps) > 1 {
		last = nil // which statement a result belongs to is not followed
	}
	return m.outcome(last, r.result, r.Func, from)
}
