package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A span is the time for which a lock is held or a transaction is open. Each keeps the condition under
// which it is still open, so that "may be held" and "must be held" are both questions about the guard.

// Within lists the spans that may be open on the current path.
func (m *Machine) Within() []*trace.Event {
	closed := func(span *trace.Event) bool { return !m.Meet(span.Open, m.Guard) }
	if !slices.ContainsFunc(m.held, closed) {
		return m.held // never changed in place
	}
	return slices.DeleteFunc(slices.Clone(m.held), closed)
}

// settleSpans closes the spans that a call has opened and ended, where only a guess or a panic keeps them open on some path.
func (m *Machine) settleSpans(call *trace.Call) {
	ended := func(span *trace.Event) bool {
		isDeferred := func(end *trace.Event) bool {
			return end.Deferral != nil && end.Deferral.Call == call && end.Deferral.Guard == span.Guard
		}
		isOwn := span.Index >= call.First && len(span.Ends) > 0
		return isOwn && (m.GuessesUntil(span, len(m.Events)) || slices.ContainsFunc(span.Ends, isDeferred))
	}
	if slices.ContainsFunc(m.held, ended) {
		m.held = slices.DeleteFunc(slices.Clone(m.held), ended)
	}
}

// avoidable reports whether a request can come here without a span, just by what it brings:
//
//	if r.URL.Path == "/restore" { mu.Lock(); defer mu.Unlock() }
//
// So can one whose TryLock has failed. A span that depends on the wiring or the settings is not avoidable, since those may always take it.
func (m *Machine) avoidable(span *trace.Event) bool {
	if span.Index < 0 || len(m.Guessed) > 0 {
		return false
	}
	if span.Try && m.Meet(m.And(m.Guard, span.Guard), span.Missing) {
		return true
	}
	if m.Implies(m.Guard, span.Guard) {
		return false
	}
	asked := m.Support(m.Guard, 0)
	deciding := slices.DeleteFunc(m.Support(span.Guard, 0), func(v cond.Var) bool { return slices.Contains(asked, v) })
	return len(deciding) > 0 && !slices.ContainsFunc(deciding, func(v cond.Var) bool { return !m.atoms[v].asksInput() })
}

// Given stands for a span that was opened before the trace.
func (m *Machine) Given(span *trace.Event) *trace.Event {
	if m.loads[span] == nil {
		hold := *span.Hold
		own := &trace.Event{
			Kind: span.Kind, Index: -1, Guard: cond.True, Call: span.Call, Instr: span.Instr,
			Resource: span.Resource, Label: span.Label, Hold: &hold,
		}
		hold.Start, hold.Ends, hold.Given, hold.Open = own, nil, true, cond.True
		m.loads[span] = own
	}
	return m.loads[span]
}

// OpenSpan starts a lock's or a transaction's span on the paths where it was obtained.
func (m *Machine) OpenSpan(e *trace.Event, hold *trace.Hold, obtained cond.Cond) {
	hold.Start, hold.Open, e.Hold = e, obtained, hold
	m.held = append(slices.Clip(m.held), e)
	m.Epoch++
}

// EndSpan ends a span on the current path.
func (m *Machine) EndSpan(e, span *trace.Event) {
	e.Hold, e.Resource, e.Label = span.Hold, span.Resource, span.Label
	span.Ends, span.Open = append(span.Ends, e), m.And(span.Open, m.Guard.Not())
	if span.Open == cond.False {
		m.held = slices.DeleteFunc(slices.Clone(m.held), func(held *trace.Event) bool { return held == span })
	}
	m.Epoch++
}

// takeTurn opens a lock around a function that hands jobs to a worker, and gives the function that ends it. Where such a
// function runs a job itself, it does so for want of the worker, as at shutdown, and stands in for the worker's turn.
func (m *Machine) takeTurn(submit *link.Function) (end func()) {
	lock := m.Emit(trace.Lock)
	lock.Resource, lock.Label = trace.Resource{Store: state.Memory, Name: submit.Symbol}, "the queue of "+submit.Decl
	m.OpenSpan(lock, &trace.Hold{Turn: true}, m.Guard)
	return func() { m.EndSpan(m.Emit(trace.Unlock), lock) }
}

// lockByName covers for a function that is called lock or unlock, where its body showed no lock that
// the engine knows, as with a spin lock or a file lock.
func (m *Machine) lockByName(fn *link.Function, target *Value, since int) {
	if m.Guard == cond.False || m.frame.fn.Locks != 0 ||
		slices.ContainsFunc(m.Events[min(since, len(m.Events)):], func(e *trace.Event) bool {
			return e.Kind == trace.Lock && e.Open != cond.False || e.Kind == trace.Unlock && fn.Locks < 0 && e.Hold != nil && e.Start.Index < since
		}) {
		return
	}
	if fn.Locks > 0 {
		e := m.Emit(trace.Lock)
		e.Label, e.Value = fn.Decl, m.Term(target)
		m.OpenSpan(e, &trace.Hold{Assumed: true}, m.Guard)
		return
	}
	for _, lock := range slices.Backward(m.Within()) {
		if lock.Kind == trace.Lock && lock.Assumed && lock.Value != nil {
			m.EndSpan(m.Emit(trace.Unlock), lock)
			return
		}
	}
}
