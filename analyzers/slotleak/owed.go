package slotleak

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// owed holds where call, leaving by exit, ought to have given the slot back. The less the code shows
// that slots are meant to come back, the plainer the loss has to be.
func (s *slot) owed(call *trace.Call, exit trace.Exit) cond.Cond {
	if s.borrows(call) {
		// A lock that is taken without an expiry is lockowner's. [eternallock]
		return cond.Of((s.take.form != claim || !s.take.Forever) && !s.countsFailures(call))
	}
	unspent := s.spent(call, exit).Not()
	switch {
	case s.take.Verb == state.Take && (s.take.Async() || s.take.Loop != nil):
		return cond.False // a worker pops messages, and may drop one that it cannot handle [queue]
	case s.releasesIn(call) && s.take.form == claim:
		// A marker stays for a request that is refused, since a repeat would be refused too. [marker]
		return s.t.And(unspent, s.failureOf(call, func(*trace.Event) bool { return true }))
	case s.releasesIn(call):
		return unspent
	case s.take.Resource.Name == trace.AnyKey:
		return cond.False // nothing can be known of what other code does with it [anykey]
	case s.comesBackElsewhere() && !s.leadsToWork(call):
		// The move is the whole operation, and a failed read does not undo it. Only its own refusal does. [wholework]
		return s.t.And(s.readsOn(call).Not(), cond.Of(!s.startsEmpty()))
	case s.comesBackElsewhere():
		return unspent
	case s.isStock():
		return s.t.And(unspent, s.failureOf(call, s.records))
	}
	return cond.False
}

// releasesIn reports whether call gives the slot back on any path.
func (s *slot) releasesIn(call *trace.Call) bool {
	return slices.ContainsFunc(s.releases, func(m move) bool { return call.Contains(m.Event) })
}

// borrows reports whether call gives the slot back even when all goes well.
func (s *slot) borrows(call *trace.Call) bool {
	t := s.t
	refuses := t.Or(t.GivesUp(call), t.Declines(call))
	return slices.ContainsFunc(s.releases, func(m move) bool {
		return call.Contains(m.Event) && t.Meet(t.Succeeding(m.Guard), t.Succeeding(refuses).Not())
	})
}

// countsFailures reports whether call raises a counter for each attempt, and lowers it only for one that succeeds.
// Both a caller who is refused and one who fails stay counted, which is too much to have been forgotten. [attempts]
func (s *slot) countsFailures(call *trace.Call) bool {
	t, givesUp := s.t, s.t.GivesUp(call)
	if s.take.form != counter || s.take.sign < 0 {
		return false
	}
	refusedAfterTake := t.Succeeding(t.And(s.taken(s.take, call), givesUp))
	admitted := cond.False
	for _, m := range s.releases {
		if t.Meet(m.Guard, t.And(givesUp, m.Failed.Not())) {
			return false
		}
		admitted = t.Or(admitted, t.Agreeing(s.take.Event, t.Succeeding(m.Guard)))
	}
	return t.Meet(refusedAfterTake, admitted.Not()) && t.Meet(t.And(givesUp, s.take.Failed.Not()), t.And(s.take.Guard, admitted))
}

// leadsToWork reports whether a step that can fail, other than a read, follows the take within call.
func (s *slot) leadsToWork(call *trace.Call) bool {
	return s.failureOf(call, func(e *trace.Event) bool { return e.Kind != trace.Read }) != cond.False
}

// startsEmpty reports whether a move lowers a counter that nothing stocks, so that it gives back what another has added.
// Its test for zero is then an assertion. [underflow]
func (s *slot) startsEmpty() bool {
	take := s.take
	if take.form != counter || take.sign > 0 || take.column != "" || take.Preset != nil {
		return false
	}
	return !slices.ContainsFunc(s.p.Accesses(take.Resource), func(e *trace.Event) bool {
		return e.Preset != nil || (e.Kind == trace.Write && e.Verb != state.Add)
	})
}

// readsOn holds where call goes on from the take to read a table or a key.
func (s *slot) readsOn(call *trace.Call) cond.Cond {
	reads := cond.False
	for _, e := range s.t.Events[s.take.Index+1 : call.End] {
		if e.Kind == trace.Read && e.Resource.Store != state.Memory {
			reads = s.t.Or(reads, e.Guard)
		}
	}
	return reads
}

// comesBackElsewhere reports whether the program moves a counter or a set of holders back somewhere, or refills it.
// That says nothing of a list, which is what any queue does [queue], or of a key, which anyone may delete. [metered]
func (s *slot) comesBackElsewhere() bool {
	take := s.take
	if take.form == claim || take.Verb == state.Take || s.ages() {
		return false
	}
	return slices.ContainsFunc(s.p.Accesses(take.Resource), func(e *trace.Event) bool {
		refills := take.Resource.Store == state.Keys && take.sign < 0 && e.Verb == state.Set
		return refills || (take.undoes(e) && e.Verb != state.Take)
	})
}

// ages reports whether old members are removed from a set before it is counted, as in a sliding window. [ratewindow]
func (s *slot) ages() bool {
	return slices.ContainsFunc(s.t.Before(s.take.Event), s.take.undoes)
}

// isStock reports whether what is taken is gone for good. A count or a key that expires, or that is reset,
// meters attempts, and a failed one is meant to count. [ratewindow]
func (s *slot) isStock() bool {
	take := s.take
	accesses := s.p.Accesses(take.Resource)
	switch {
	case take.Resource.Store == state.Memory || take.InProcess:
		return false
	case take.form == claim:
		return take.Forever && !slices.ContainsFunc(accesses, func(e *trace.Event) bool { return e.Verb == state.Expire })
	case take.Verb == state.Take:
		return slices.ContainsFunc(accesses, take.undoes) // or else it is a GETDEL, whose token is spent by trying [onetime]
	}
	return !slices.ContainsFunc(accesses, take.isResetBy)
}

// isResetBy reports whether e frees m's slots without regard to who holds them.
func (m move) isResetBy(e *trace.Event) bool {
	if e.Verb == state.Set && e.Query != nil && m.column != "" {
		set, _ := e.Set(m.column)
		return set.Value.IsZero()
	}
	empties := e.Verb == state.Expire || e.Verb == state.Delete || (e.Verb == state.Set && e.Value.IsZero())
	return m.column == "" && (empties || m.undoes(e))
}

// failureOf holds where a step of call that follows the take, and that accept accepts, fails.
func (s *slot) failureOf(call *trace.Call, accept func(*trace.Event) bool) cond.Cond {
	failed := cond.False
	for _, e := range s.t.Events[s.take.Index+1 : call.End] {
		if e.Failed != cond.False && accept(e) {
			failed = s.t.Or(failed, s.t.And(e.Guard, e.Failed))
		}
	}
	return failed
}

// records reports whether e inserts the row that is to use the slot, or is the outside work that a column has paid for.
func (s *slot) records(e *trace.Event) bool {
	if e.Kind == trace.Outside {
		mayRelease := func(later *trace.Event) bool { return later.HidesStore }
		return s.take.column != "" && e.Lasts() && !slices.ContainsFunc(s.t.Events[e.Index:], mayRelease)
	}
	return e.Resource.Store == state.Table && e.Verb == state.Insert && !s.sharesAmount(e)
}

// sharesAmount reports whether a row holds the amount by which a column was moved. That pair is splitwrite's. [ledger]
func (s *slot) sharesAmount(insert *trace.Event) bool {
	if s.take.column == "" {
		return false
	}
	taken, _ := s.take.Set(s.take.column)
	_, constant := taken.Value.Constant()
	return !constant && slices.ContainsFunc(insert.Sets, func(set trace.Assignment) bool { return trace.Same(set.Value, taken.Value) })
}

// spent holds where, before exit, the slot has been put to a use that lasts. A later failure does not undo that. [spent]
func (s *slot) spent(call *trace.Call, exit trace.Exit) cond.Cond {
	spent := cond.False
	for _, e := range s.t.Events[call.First:max(call.First, exit.Index)] {
		// What was written before the take, and apart from it, is no use of it. [earlierrow]
		withTake := e.Index > s.take.Index || (e.Tx != nil && e.Tx == s.take.Tx) || s.isCountedBy(e)
		if !withTake || !s.uses(e) {
			continue
		}
		// Where the code still gives the slot back after such a step, it does not count that step as the use.
		done := s.t.Committed(e)
		if !slices.ContainsFunc(s.releases, func(m move) bool { return m.Index > e.Index && s.t.Meet(m.Guard, done) }) {
			spent = s.t.Or(spent, done)
		}
	}
	return spent
}

// isCountedBy reports whether a row is inserted between the test of the limit and the take, which then only counts it. [countedafter]
func (s *slot) isCountedBy(insert *trace.Event) bool {
	return insert.Verb == state.Insert && !s.take.Tested() && slices.ContainsFunc(s.t.Before(s.take.Event), func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Index < insert.Index && s.t.Decides(read, insert)
	})
}

// uses reports whether e, if it succeeds, is what a slot is taken for: a row is written, an item is stored elsewhere, or
// the work is sent down a channel. A key that keeps work from being done twice is also used by that work.
// To move another counter is no use, unless one transaction does both.
func (s *slot) uses(e *trace.Event) bool {
	switch {
	case e.Kind == trace.Outside:
		return e.Part != nil || (s.take.form == claim && e.Failed != cond.False)
	case e.Kind != trace.Write || e == s.take.Event:
		return false
	case e.Resource.Store == state.Keys:
		return s.take.Verb == state.Take && e.Resource != s.take.Resource && e.Uses(s.take.Event)
	}
	_, moves := moveOf(e)
	return e.Resource.Store == state.Table && (!moves || (e.Tx != nil && e.Tx == s.take.Tx))
}
