package lockowner

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// workWithout finds work that a holder does [loserswork], and that one who did not get the lock does too. why says how that comes.
func (l *lock) workWithout(strict bool) (work *trace.Event, why string) {
	t, acquire, release := l.t, l.acquire, l.releases[len(l.releases)-1]
	if release.Call.Entry != acquire.Call.Entry {
		return nil, ""
	}
	without := l.neverWon()
	end := min(release.Index, trace.Common(acquire, release).End)
	for _, e := range t.Events[acquire.Index+1 : max(acquire.Index+1, end)] {
		unknown := t.Guesses(acquire, e) // the engine gave up on a question, which may be the test of the lock
		if !l.isWork(e) || (unknown && !strict) || !t.Meet(e.Guard, l.won()) || l.isArbitrated(e) {
			continue
		}
		if t.Meet(t.Succeeding(t.And(e.Guard, without)), acquire.Missing) {
			return e, "is held by another"
		}
		if t.Meet(t.And(e.Guard, without), acquire.Failed) {
			return e, "could not be asked for (which may be deliberate while the store is down)"
		}
	}
	return nil, ""
}

// neverWon holds where the attempt is made, and neither it nor another gets the lock. [secondtry]
func (l *lock) neverWon() cond.Cond {
	t, never := l.t, l.acquire.Guard
	for _, e := range t.Events {
		if e.Resource == l.acquire.Resource && e.Kind == l.acquire.Kind && e.Verb == l.acquire.Verb {
			never = t.And(never, t.Or(e.Guard.Not(), t.Or(e.Missing, e.Failed)))
		}
	}
	return never
}

// isWork reports whether e is something that a lock is taken for: a write to a store, a send on a channel, a call that can
// fail, or one of the program's own that is out of sight. A pause, a local call or a clean-up is not. [pause] [cleanup]
func (l *lock) isWork(e *trace.Event) bool {
	switch {
	case e.Deferral != nil:
		return false
	case e.Kind == trace.Outside:
		return e.Unresolved || e.Failed != cond.False || e.Part != nil
	}
	return e.Kind == trace.Write && e.Resource != l.acquire.Resource && e.Resource.Store != state.Memory
}

// isArbitrated reports whether the database lets only one actor come to the work, so that the lock only sheds load. [arbitrated]
func (l *lock) isArbitrated(work *trace.Event) bool {
	t := l.t
	return slices.ContainsFunc(t.Events[l.acquire.Index+1:work.Index+1], func(e *trace.Event) bool {
		if !e.IsAccess() || e.Resource.Store != state.Table || !t.Implies(work.Guard, e.Guard) {
			return false
		}
		if e.RowLock == sqltext.ForUpdate && e.Tx != nil {
			return work.Holds(e.Tx)
		}
		conditional := slices.ContainsFunc(e.Sets, func(set trace.Assignment) bool { return e.Filters(set.Column) && !e.IsPrimary(set.Column) })
		return conditional && e.Tested() && (e == work || !t.Meet(t.Succeeding(work.Guard), e.Missing))
	})
}
