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

// enqueue adds a statement to a batch, and gives a handle whose last step it is.
func (m *Host) enqueue(r *request) *interp.Value {
	c := m.queued(r.receiver)
	if c == nil {
		return nil
	}
	h := &handle{last: m.handleOf(m.Peek(c), r.Library).last}
	h.add(step{clause: catalog.Raw, args: r.args, guard: m.Guard})
	m.Assign(c, handleValue(flow.Unknown, h))
	return handleValue(r.result, h)
}

func (m *Host) await(r *request, queued *handle) {
	if own := *r; queued.last != nil {
		queued.last.awaits = &own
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
	h.tx.Implicit = h.tx.Implicit || !h.nested
	var sent []*trace.Event
	failure := interp.NilValue
	for _, s := range steps {
		st := &statement{library: r.Library}
		m.applyStep(st, s.clause, s.args)
		m.When(s.guard, func() {
			e := m.runText(r, st, h, h.tx)
			if sent = append(sent, e); e != nil && s.awaits != nil {
				err := interp.OrNil(m.runCallback(s.awaits, nil, handleValue(flow.Unknown, resultIn(e, s.awaits, h))))
				failure = m.Choice(m.And(m.Guard, m.Truth(err)), err, failure)
			}
		})
	}
	if !h.nested {
		m.finish(trace.Commit, h.tx)
	}
	results := &handle{library: r.Library, tx: from.tx, unread: sent, refused: m.Truth(failure)}
	if len(sent) > 0 {
		results.event = sent[len(sent)-1]
	}
	return handleValue(r.result, results)
}

// resultIn is the result of one statement of a batch, as a call asks for it.
func resultIn(e *trace.Event, asked *request, batch *handle) *handle {
	if e != nil && e.Kind == trace.Read {
		e.MissIsError = asked.Has(catalog.MissIsError) && e.Aggregate == ""
	}
	return &handle{library: asked.Library, event: e, tx: batch.tx}
}

// nextResult gives the results of a batch in turn. The last statement stands for any that a loop has queued.
func (m *Host) nextResult(r *request, batch *handle) *interp.Value {
	e := batch.event
	if len(batch.unread) > 0 {
		e, batch.unread = batch.unread[0], batch.unread[1:]
	}
	return m.outcome(e, r.result, r.Func, resultIn(e, r, batch))
}
