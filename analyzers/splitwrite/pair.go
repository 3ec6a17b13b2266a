package splitwrite

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// pair is two writes of one actor, of which the second is made to fail. It is a fault on three answers:
//
//  1. Does a value tie the two together? (tie.go)
//  2. Has the first been committed by then?
//  3. Is the first then left as half of something? It is, unless an exemption says why not.
type pair struct {
	p             *engine.Program
	t             *trace.Trace
	first, second *trace.Event
	tie           *tie
}

// splitPair finds a later write that first is incomplete without, and whose failure leaves first standing.
func splitPair(p *engine.Program, t *trace.Trace, first *trace.Event) (pair, bool) {
	for _, second := range t.Following(first) {
		// No transaction holds the writes of two goroutines [othergoroutine] or of two databases [twopools].
		if !changesRows(second) || second.Actor != first.Actor || trace.OtherDatabase(first, second) {
			continue
		}
		w := pair{p: p, t: t, first: first, second: second}
		if w.tie = w.findTie(); w.tie != nil && w.commitsApart() && !w.exempt() {
			return w, true
		}
	}
	return pair{}, false
}

// call is the function that makes both writes.
func (w pair) call() *trace.Call { return trace.Common(w.first, w.second) }

// commitsApart reports whether a successful run comes to the second write with the first one committed.
// A write that only a failure or a refusal leads to undoes the first, and is not its other half. [reversal]
func (w pair) commitsApart() bool {
	if w.first.Tx != nil && w.second.Holds(w.first.Tx) {
		return false
	}
	t := w.t
	both := t.Succeeding(t.And(t.Committed(w.first), w.second.Guard))
	return t.Together(w.first, w.second) && t.Meet(both, t.Succeeding(t.Fails(w.call())).Not())
}

func (w pair) exempt() bool {
	failing := w.t.And(w.second.Guard, w.second.Failed)
	switch {
	case w.t.ReactionTo(w.second, w.call()) == trace.Tolerates: // the work can do without the second [besteffort]
	case compensated(w.t, w.first, w.second, failing): // the code undoes the first [compensated]
	case trace.InThirdParty(w.first, w.second): // it is not the program's to mend
	case w.isPrerequisite():
	case w.isRenewable():
	case w.isIntent():
	case w.precedesOutsideWork():
	default:
		return false
	}
	return true
}

// isPrerequisite reports whether the second write is also made with no new row, as where the first is found or else created.
// Such a row is whole by itself, and a retry goes on from it. [findorcreate]
func (w pair) isPrerequisite() bool {
	t, inserted := w.t, cond.False
	for _, e := range t.On(w.first.Resource) {
		if e.Verb == state.Insert && e.Index < w.second.Index {
			inserted = t.Or(inserted, e.Guard)
		}
	}
	return w.first.Verb == state.Insert && t.Succeeding(t.And(t.And(w.second.Guard, inserted.Not()), w.sameStore())) != cond.False
}

// isRenewable reports whether the second row expires, and another entry makes such rows with no new first one, as a login
// makes a session. The first row is then meant to be without it at times. [renewable]
func (w pair) isRenewable() bool {
	expires := func(set trace.Assignment) bool {
		base, _, isSum := set.Value.Sum()
		return isSum && base.IsClock()
	}
	if w.first.Verb != state.Insert || w.second.Verb != state.Insert || !slices.ContainsFunc(w.second.Sets, expires) {
		return false
	}
	return slices.ContainsFunc(w.p.Accesses(w.second.Resource), func(renewal *trace.Event) bool {
		makesFirst := func(e *trace.Event) bool { return e.Verb == state.Insert && e.Call.Entry == renewal.Call.Entry }
		return renewal.Verb == state.Insert && !slices.ContainsFunc(w.p.Accesses(w.first.Resource), makesFirst)
	})
}

// sameStore holds where, of several implementations of a store, the one that makes the first write is called.
func (w pair) sameStore() cond.Cond {
	isRival := func(e *trace.Event) bool { return e.Variant.Excludes(w.first.Variant) }
	for at := w.first.Call; at.Parent != nil && !at.Contains(w.second); at = at.Parent {
		if slices.ContainsFunc(w.t.Events[at.Parent.First:at.Parent.End], isRival) {
			return at.Guard
		}
	}
	return cond.True
}

// isIntent reports whether the first write marks its row as unfinished: once the second is done, the same column is
// set to another constant, or to one of several. Readers can tell the half from the whole. [intent]
func (w pair) isIntent() bool {
	advances := func(later trace.Assignment) bool {
		initial, _ := w.first.Set(later.Column)
		was, known := initial.Value.Constant()
		now, constant := later.Value.Constant()
		return known && !later.Relative && ((constant && was != now) || later.Value.Dependent())
	}
	return slices.ContainsFunc(w.t.After(w.first), func(e *trace.Event) bool {
		return e.Verb == state.Set && e.Index > w.second.Index && slices.ContainsFunc(e.Sets, advances)
	})
}

// precedesOutsideWork reports whether the first write is committed ahead of outside work, such as a payment, that no
// transaction could take back: it claims a row, or ends a transaction of its own. [claimed]
func (w pair) precedesOutsideWork() bool {
	if !w.first.InOwnTx() && !isTransition(w.t, w.first) {
		return false
	}
	return slices.ContainsFunc(w.t.Events[w.first.Index:w.second.Index], func(e *trace.Event) bool {
		return e.Kind == trace.Outside && e.Failed != cond.False && w.t.Together(e, w.second)
	})
}

func (w pair) describe() finding.Finding {
	first, second := w.first, w.second
	f := w.call().Finding(second, w.tie.damage)
	f.Story = fmt.Sprintf("the write to %s (%s) commits before the dependent write to %s (%s), and if that fails %s",
		first.Label, first.Place(), second.Label, second.Place(), w.tie.outcome)
	f.Level, f.Cure = harm.OfSplit(first, second), "do both in one transaction"
	if first.InOwnTx() && second.InOwnTx() {
		f.Cure += ", in place of one each"
	}
	f.Schedule = []finding.Step{
		first.Step("A", "writes "+first.Label+", and commits"),
		second.Step("A", "fails to write "+second.Label+", and the first write stays"),
	}
	return f
}
