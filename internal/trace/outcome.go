package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Fails holds where a call returns an error or refuses its request.
func (t *Trace) Fails(call *Call) cond.Cond {
	if !call.failsKnown {
		for _, exit := range call.Exits {
			call.fails = t.Or(call.fails, exit.Fails)
		}
		for _, e := range t.Events[call.First:call.End] {
			if e.Kind == Refuse {
				call.fails = t.Or(call.fails, e.Guard)
			}
		}
		call.fails, call.failsKnown = t.Certain(call.fails), true
	}
	return call.fails
}

// Succeeds holds where a call returns without failing.
func (t *Trace) Succeeds(call *Call) cond.Cond {
	returns := cond.False
	for _, exit := range call.Exits {
		returns = t.Or(returns, exit.Guard)
	}
	return t.And(returns, t.Fails(call).Not())
}

// GivesUp holds where a call fails, or, having no error to return, leaves by an exit that only a failure leads to.
func (t *Trace) GivesUp(call *Call) cond.Cond {
	gives := t.Fails(call)
	for _, exit := range call.Exits {
		if t.Succeeding(exit.Guard) == cond.False && t.Succeeding(call.Guard) != cond.False {
			gives = t.Or(gives, t.Certain(exit.Guard))
		}
	}
	return gives
}

// verdict holds where a call's boolean result is true.
func (t *Trace) verdict(call *Call) cond.Cond {
	yes := cond.False
	for _, exit := range call.Exits {
		yes = t.Or(yes, exit.Affirms)
	}
	return yes
}

// Declines holds where a call fails, or says no if it gives a verdict.
func (t *Trace) Declines(call *Call) cond.Cond {
	if yes := t.verdict(call); yes != cond.False {
		return t.Or(t.Fails(call), t.And(call.Guard, yes.Not()))
	}
	return t.Fails(call)
}

// Heeded reports whether the code acts on e's result: a later effect, or what a caller is told, depends on it.
func (t *Trace) Heeded(e *Event) bool {
	for call := e.Call; call != nil; call = call.Parent {
		if len(t.TestsOf(e, t.Succeeding(t.Fails(call)))) > 0 {
			return true
		}
		if call.Parent == nil && (len(t.TestsOf(e, t.verdict(call))) > 0 || call.Result.From(e)) {
			return true
		}
	}
	later := t.Events[e.Index+1 : min(len(t.Events), e.Index+4*maxNear)]
	return slices.ContainsFunc(later, func(later *Event) bool {
		isUpkeep := later.Kind == Unlock || later.Kind == Log || later.Verb == state.Expire // as after the first INCR
		return !isUpkeep && t.Decides(e, later)
	})
}

// refused holds where the answer to a test keeps act from happening, though the read is made and nothing fails.
func (t *Trace) refused(test Test, act *Event) cond.Cond {
	happens := t.Succeeding(t.And(act.Path, test.Read.Guard))
	could := t.Or(t.Given(happens, test.Variable, true), t.Given(happens, test.Variable, false))
	return t.And(could, happens.Not())
}

// Asserts reports whether the answer that keeps act from happening ends the program instead.
func (t *Trace) Asserts(test Test, act *Event) bool {
	refused, exits := t.refused(test, act), Common(test.Read, act).Exits
	return len(exits) > 0 && test.Read.Loop == nil && !slices.ContainsFunc(exits, func(exit Exit) bool { return t.Meet(exit.Guard, refused) })
}

// Rejects reports whether the answer that keeps act from happening also gives the caller an error, which passing does not.
func (t *Trace) Rejects(test Test, act *Event) bool {
	fails := t.Succeeding(t.Fails(Common(test.Read, act)))
	return t.Meet(t.refused(test, act), fails) && t.Meet(t.Succeeding(act.Path), fails.Not()) &&
		t.Given(fails, test.Variable, true) != t.Given(fails, test.Variable, false)
}

// AlwaysRejects reports whether that answer leads to nothing but an error.
func (t *Trace) AlwaysRejects(test Test, act *Event) bool {
	return t.Rejects(test, act) && t.Implies(t.refused(test, act), t.Succeeding(t.Fails(Common(test.Read, act))))
}

// Tells reports whether the caller learns, by an error or a boolean, that it passed a test and did the act.
func (t *Trace) Tells(test Test, act *Event) bool {
	yes, refused, done := t.Succeeding(t.verdict(Common(test.Read, act))), t.refused(test, act), t.Succeeding(act.Path)
	winsBy := func(answer cond.Cond) bool { return t.Implies(refused, answer.Not()) && t.Meet(done, answer) }
	return t.Rejects(test, act) || (refused != cond.False && (winsBy(yes) || winsBy(yes.Not())))
}

// Gated finds another lasting effect that only those who pass a test have, beside act.
func (t *Trace) Gated(test Test, act *Event) *Event {
	refused, call := t.refused(test, act), Common(test.Read, act)
	for _, e := range t.Events[test.Read.Index+1 : min(call.End, act.Index+8*maxNear)] {
		if e.Kind == Outside && act.Call != call && call.instrOf(e) == call.instrOf(act) && act.Resource.Store == state.Table {
			continue // the plumbing of the write itself
		}
		isEffect := (e != act && e.Lasts() && e.Resource != act.Resource) || (e.Kind == Outside && e.Part != nil)
		if isEffect {
			if guard := t.Succeeding(e.Guard); t.Meet(guard, act.Guard) && !t.Meet(guard, refused) &&
				(act.Resource.Store != state.Memory || t.Implies(guard, t.Succeeding(act.Path))) {
				return e
			}
		}
	}
	return nil
}

// Lasts reports whether doing e twice differs from doing it once.
func (e *Event) Lasts() bool {
	switch {
	case e.Kind == Outside:
		return e.Work >= state.Spends || (e.Work == state.Creates && e.Unresolved)
	case e.Kind != Write || e.Resource.Store == state.Memory:
		return e.Kind == Spawn
	case e.Query == nil || e.Resource.Store == state.Keys:
		return e.Verb == state.Add || e.Verb == state.Insert
	}
	return e.Verb == state.Insert && !e.Upsert || slices.ContainsFunc(e.Sets, func(set Assignment) bool {
		return set.Sign != 0 || set.Value.IsFresh() // a second secret makes the first one useless
	})
}

// Moves reports whether a write raises or lowers a stored number.
func (e *Event) Moves() bool {
	return e.Verb == state.Add || (e.Query != nil && slices.ContainsFunc(e.Sets, func(set Assignment) bool { return set.Sign != 0 }))
}

// Creates reports whether e asks an outside system to make something that it would not make twice.
func (e *Event) Creates() bool { return e.Work == state.Creates }

// Agreeing holds where the questions about e's result are answered as they can be in c.
func (t *Trace) Agreeing(e *Event, c cond.Cond) cond.Cond {
	return t.Forgetting(c, func(v cond.Var) bool { return !slices.Contains(e.Questions, v) })
}

// Elected reports whether only the winner of an atomic claim, made before act, goes on to it.
func (t *Trace) Elected(act *Event) bool { return t.elected(act, false) }

// ElectedInMemory is Elected for the claims that only the goroutines of one process contest.
func (t *Trace) ElectedInMemory(act *Event) bool { return t.elected(act, true) }

func (t *Trace) elected(act *Event, onlyMemory bool) bool {
	if t.Entry.Elected {
		return true
	}
	if t.holdsFlag(act) {
		return true
	}
	for _, e := range slices.Backward(t.Events[max(0, act.Index-16*maxNear):act.Index]) {
		if e.Kind != Write || e.Missing == cond.False || !e.Contests() || (onlyMemory && e.Resource.Store != state.Memory) {
			continue
		}
		if both := t.Succeeding(t.And(act.Guard, e.Guard)); both != cond.False && !t.Meet(both, e.Missing) {
			return true
		}
	}
	return false
}

// holdsFlag reports whether act lies behind a flag that its actor has raised, as a worker does that runs once at a time.
// All the work of a call is behind one that the call has raised. Of other flags, only those nearby are looked for.
func (t *Trace) holdsFlag(act *Event) bool {
	holds := func(e *Event) bool {
		return e.Kind == Write && e.Resource != act.Resource && t.raisesFlag(e) && t.Implies(act.Guard, e.Guard)
	}
	for call := act.Call; call != nil && act.Index >= 0; call = call.Parent {
		if slices.ContainsFunc(t.Events[call.First:min(call.First+maxNear, act.Index)], holds) {
			return true
		}
	}
	return slices.ContainsFunc(t.Events[max(0, act.Index-16*maxNear):act.Index], holds)
}

// raisesFlag reports whether a write sets a flag that was found clear, or leaves a state that was found, under the same lock.
func (t *Trace) raisesFlag(e *Event) bool {
	if e.Resource.Store != state.Memory || e.Verb != state.Set || !e.Locked() || e.Value == nil {
		return false
	}
	stored, isConstant := e.Value.Constant()
	isMark := stored == "true" || (e.Value.Type.Kind == flow.Struct && e.Value.Op == OpZero)
	return isConstant && slices.ContainsFunc(t.Events[max(0, e.Index-maxNear):e.Index], func(read *Event) bool {
		if read.Kind != Read || read.Target != e.Target || len(Spanning(read, e)) == 0 {
			return false
		}
		flips := func(test Test) bool {
			compared, known := test.Y.Constant()
			return test.Relation == Equal && known && test.Strict && test.IfTrue == (compared != stored)
		}
		isClear := read.Missing != cond.False && t.Implies(e.Guard, read.Missing)
		return (isClear && (isMark || !e.Value.IsZero())) || slices.ContainsFunc(t.Tests(read, e), flips)
	})
}

// Contests reports whether, of several who make the write at once, only one succeeds.
func (e *Event) Contests() bool {
	if e.Resource.Store != state.Table {
		isLock := e.Lease != nil && len(e.Lease.Ends) > 0 // once it is freed, the next caller wins too
		isClaim := e.Verb == state.Claim && !e.Publishes() && !isLock
		return isClaim || e.Verb == state.Take || e.Verb == state.Delete || e.Verb == state.Insert
	}
	isRetested := func(set Assignment) bool { return e.Filters(set.Column) && !e.IsPrimary(set.Column) }
	return e.Verb == state.Delete || (e.Upsert && e.Verb == state.Insert) || slices.ContainsFunc(e.Sets, isRetested)
}
