package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// shape says what harm it does if two callers pass the check. Where none is shown, the orders
// are as good as serial ones: a cache is filled twice, or an expired entry evicted twice.
func (c *pair) shape() (shape candidate.Shape, harms bool) {
	if slices.ContainsFunc(c.tests, c.passesLimit) {
		return candidate.Bound, true
	}
	if c.check.Element() != c.act.Element() || c.actsOnItem() {
		return 0, false
	}
	if c.losesUpdate() {
		return candidate.Revision, true
	}
	if len(c.tests) == 0 || c.act.Verb == state.Add {
		return 0, false
	}
	if slices.ContainsFunc(c.tests, c.findsNoMember) {
		return candidate.Absence, true
	}
	second := secondCallerOf(c.t, c.check, c.act)
	_, isMark := c.act.Value.Constant()
	switch {
	case !second.isStopped():
		return 0, false // a serial order lets both in too [overwritten]
	case c.act.Verb == state.Delete && c.consumes(second):
		return candidate.Claim, true
	case c.act.Verb == state.Delete:
		return candidate.Revision, c.deletesSuccessor()
	case isMark:
		return candidate.Claim, second.isToldOtherwise(c.call()) || c.gatedWork() != nil
	}
	return candidate.Absence, c.duplicates(second)
}

// call is the innermost that holds both.
func (c *pair) call() *trace.Call { return trace.Common(c.check, c.act) }

// passesLimit reports whether a test compares the location with a limit, toward which the act then moves it.
func (c *pair) passesLimit(test trace.Test) bool {
	check, act, toward := c.check, c.act, direction(test)
	told := func() bool { return c.t.Tells(test, act) }
	switch {
	case act.Verb == state.Add && act.Sign < 0 && admitsPresent(test): // if left == 0 { refuse }; left--
		return told()
	case toward == 0:
		return false
	case act.Verb == state.Delete: // if len(set) <= 1 { refuse }; delete(set, x)
		return toward < 0 && c.actsOnItem() && (test.X.IsLength() || test.Y.IsLength()) && test.Strict && told()
	case act.Verb == state.Add: // if n >= limit { refuse }; n++
		synchronized := act.Atomic || (act.Locked() && check.Locked())
		return toward == act.Sign && act.Deferral == nil && (synchronized || told() || c.gatedWork() != nil)
	case test.X.IsLength() || test.Y.IsLength(): // if len(list) >= limit { refuse }; list = append(list, x)
		grows := c.actsOnItem() || act.Value.Appends()
		synchronized := check.Locked() && act.Locked() && test.Strict
		return toward > 0 && grows && (synchronized || told())
	}
	own, bid := sides(test.X, test.Y, check)
	switch {
	case act.Value.IsClock() && own.Source&trace.FromClock != 0: // if time.Since(last) < pause { refuse }; last = now
		isCopy := act.Value.Op == trace.OpAddr && act.Value.Place.Type.Kind == flow.Struct && act.Value.Place.Type.Name != "time.Time"
		return toward > 0 && !act.Element() && !isCopy && told() // a record with its time is only refreshed [agedcopy]
	case bid.IsConstant(): // if n > 0 { n = 0 } does the same however often it is done [clamp]
	case !bid.Holds(act.Value) && !act.Value.Holds(bid):
	case isClock(bid): // if now.Before(next) { refuse }; next = now.Add(pause)
		// Two refreshes of a copy do no harm. An entry that may also be absent is a lease, which duplicates judges.
		return !act.Element() && told()
	default: // if bid <= best { refuse }; best = bid
		return check.Atomic || check.Locked() || told()
	}
	return c.revises() && told() // if balance < amount { refuse }; balance = balance - amount
}

// findsNoMember reports whether a test searches a list, and refuses the caller if it holds what the act appends.
//
//	if slices.Contains(names, name) { refuse }; names = append(names, name)
func (c *pair) findsNoMember(test trace.Test) bool {
	isSearch := test.Relation != trace.Less && test.IfTrue != test.IfFalse && !test.X.IsLength() && !test.Y.IsLength() && test.Relation != trace.Absent
	return c.act.Value.Appends() && c.isSynchronized() && isSearch && c.t.Tells(test, c.act)
}

// isClock reports whether v is a reading of the clock, or is computed from one, and from nothing that the caller brings.
func isClock(v *trace.Term) bool {
	return v.Source&trace.FromInput == 0 && trace.SearchTree(v, func(v *trace.Term) []*trace.Term { return v.Args },
		func(v *trace.Term) (found, descend bool) { return v.Type.Name == "time.Time", true })
}

// direction is +1 if a Less admits the act while the read's value is low, -1 while it is high, and 0 if that is unclear.
func direction(test trace.Test) int {
	if test.Relation != trace.Less || test.IfTrue == test.IfFalse {
		return 0
	}
	sign := test.X.Slope(test.Read) - test.Y.Slope(test.Read)
	if test.IfFalse {
		sign = -sign
	}
	return max(-1, min(1, sign))
}

func admitsPresent(test trace.Test) bool {
	return test.Relation == trace.Absent && test.IfFalse && !test.IfTrue
}

func (c *pair) revises() bool { return c.act.Value.Revises(trace.Origin{Event: c.check}) }

// losesUpdate reports whether the act builds on the value that was read, so that it erases a write in between.
// With no lock and no atomic that is a plain data race, which the race detector finds. [datarace]
func (c *pair) losesUpdate() bool {
	if c.act.Verb != state.Set || !c.isSynchronized() {
		return false
	}
	return (c.revises() || c.writesRecordBack() || slices.ContainsFunc(c.tests, c.imitatesSwap)) && !c.isComparedAgain()
}

// isSynchronized reports whether the check and the act are each safe by themselves.
func (c *pair) isSynchronized() bool {
	return (c.check.Atomic || c.check.Locked()) && (c.act.Atomic || c.act.Locked())
}

// deletesSuccessor reports whether a delete is meant for the caller's own entry alone, which another may have replaced by then.
//
//	if conns[id] == mine { delete(conns, id) }
func (c *pair) deletesSuccessor() bool {
	isOwnEntry := func(test trace.Test) bool {
		if !c.matchesToken(test) {
			return false
		}
		entry, mine := sides(test.X, test.Y, c.check)
		_, isWhole := entry.Copies()
		return isWhole && entry.Op != trace.OpField && !mine.IsZero()
	}
	return c.isSynchronized() && slices.ContainsFunc(c.tests, isOwnEntry) && !c.isComparedAgain()
}

// writesRecordBack reports whether a struct is copied out, tested, changed and put back, on some path.
func (c *pair) writesRecordBack() bool {
	isChangedCopy := trace.SearchTree(c.t.Under(c.act.Value, c.act.Guard), func(v *trace.Term) []*trace.Term { return v.Args },
		func(v *trace.Term) (found, descend bool) {
			if v.Op != trace.OpStruct || len(v.Args) < 2 {
				return false, v.Op == trace.OpChoice
			}
			origin, isCopy := v.Args[0].Copies()
			return isCopy && origin.Event == c.check, false
		})
	return isChangedCopy && slices.ContainsFunc(c.tests, func(test trace.Test) bool { return test.Relation == trace.Equal })
}

// imitatesSwap reports whether a test does in two steps what CompareAndSwap does in one.
//
//	if v.Load() == old { v.Store(next) }
func (c *pair) imitatesSwap(test trace.Test) bool {
	if test.Relation != trace.Equal || !test.Strict || !test.IfTrue || !c.act.Atomic {
		return false
	}
	_, old := sides(test.X, test.Y, c.check)
	return slices.ContainsFunc(old.Origins(), func(o trace.Origin) bool { return o.Event != c.check && o.Event.Target == c.act.Target })
}

// isComparedAgain reports whether the section that writes first tests something anew, such as a version. [versioned] [ownentryagain]
func (c *pair) isComparedAgain() bool {
	return slices.ContainsFunc(c.between(), func(e *trace.Event) bool {
		return e.Kind == trace.Read && len(Spanning(c.t, e, c.act)) > 0 && c.t.Decides(e, c.act)
	})
}

// consumes reports whether a delete uses up something that its caller is then given, or let in by.
func (c *pair) consumes(second secondCaller) bool {
	call := c.call()
	if !second.isAlwaysStopped() || c.t.Implies(second.acts, c.t.Succeeding(c.t.Declines(call))) {
		return false // the entry can be had again, or is only thrown away [hadagain]
	}
	work := c.gatedWork()
	if slices.ContainsFunc(c.tests, c.matchesToken) {
		return work != nil || second.isToldOtherwise(call)
	}
	usesIt := work != nil && work.Verb != state.Delete && work.Verb != state.Remove && work.Uses(c.check)
	return usesIt || c.isExchanged() || returns(c.t, call.Result, c.check, c.t.And(c.check.Guard, c.act.Guard))
}

// isExchanged reports whether what was found is stored again under a key that is new, as a code is exchanged for a token.
func (c *pair) isExchanged() bool {
	return slices.ContainsFunc(c.t.Following(c.check), func(e *trace.Event) bool {
		return e.Verb == state.Set && e.Key.IsFresh() && e.Value.From(c.check) && c.t.Together(e, c.act)
	})
}

// matchesToken reports whether a test lets in only a caller who brings the value that was read.
func (c *pair) matchesToken(test trace.Test) bool {
	if test.Relation != trace.Equal || !test.IfTrue || test.IfFalse {
		return false
	}
	_, brought := sides(test.X, test.Y, c.check)
	_, constant := brought.Constant()
	return !constant
}

// duplicates reports whether it matters that two callers each find nothing, and store something.
func (c *pair) duplicates(second secondCaller) bool {
	check, act := c.check, c.act
	if !c.t.Meet(second.stopped, check.Missing) {
		return false
	}
	isCache := returns(c.t, c.call().Result, check, c.t.And(check.Guard, check.Missing.Not()))
	hasIdentity := (c.HasIdentity(act.Value) || c.IsStateful(act.Type())) && act.Value.IsNew()
	if hasIdentity && (isCache || !act.Element() || c.isUsedLater()) {
		return true // each caller goes on with a mutex, a channel or a connection of its own
	}
	if act.Element() && (act.Locked() || act.Atomic) && act.Value.IsNew() && c.keepsState() {
		return true
	}
	// A value that does not come from the caller, and is replaced now and then anyway, is a copy that is being refreshed.
	isRefresh := !act.Element() && !second.isAlwaysStopped() && act.Value.Source&trace.FromInput == 0
	if isCache || isRefresh {
		return false // both store the same [plaincache] [refreshedcopy]
	}
	work := c.gatedWork()
	return second.isToldOtherwise(c.call()) || (work != nil && work.Kind == trace.Spawn && !c.awaits(work))
}

// keepsState reports whether the caller goes on to change the entry, whether it has found it or made it. [statefulentry]
// What the first of two makers then changes is lost with its entry.
func (c *pair) keepsState() bool {
	later := c.t.Following(c.act)
	return slices.ContainsFunc(later, func(ofMade *trace.Event) bool {
		return ofMade.Fills(c.act) && slices.ContainsFunc(later, func(ofFound *trace.Event) bool {
			return ofFound.Kind == trace.Write && ofFound.Instr == ofMade.Instr && !c.t.Together(c.act, ofFound)
		})
	})
}

// isUsedLater reports whether the caller goes on to lock what it has stored, to wait on it, or to look it up for some other end.
func (c *pair) isUsedLater() bool {
	return slices.ContainsFunc(c.t.Following(c.act), func(e *trace.Event) bool {
		if e.Kind == trace.Read {
			return e.Overlaps(c.act) && e.Instr != c.check.Instr && e.Element()
		}
		return e.Kind != trace.Write && (e.Inside(c.act) || e.Resource == c.act.Resource)
	})
}

// awaits reports whether the call waits after it has started a goroutine, which then only helps to compute the value. [helpergoroutine]
func (c *pair) awaits(spawn *trace.Event) bool {
	return slices.ContainsFunc(c.t.Events[spawn.Index:max(spawn.Index, c.act.Index)], func(e *trace.Event) bool {
		return e.Kind == trace.Wait && e.Actor == spawn.Actor
	})
}

// gatedWork finds a lasting effect, beside the act, that only those who pass the check have. It is nil if there is none.
func (c *pair) gatedWork() *trace.Event {
	for _, test := range c.tests {
		if work := c.t.Gated(test, c.act); work != nil && !c.hasOwnGuard(work) {
			return work
		}
	}
	return nil
}

// hasOwnGuard reports whether work is done by only one of two callers anyway, since it depends on a later test-and-set. [secondguard]
//
//	mu.Lock(); stop := s.stop; s.stop = nil; mu.Unlock()
//	if stop != nil { stop() }
func (c *pair) hasOwnGuard(work *trace.Event) bool {
	return slices.ContainsFunc(c.t.Events[c.check.Index+1:work.Index], func(read *trace.Event) bool {
		if read.Resource.Store != state.Memory || !read.IsAccess() || !c.t.Decides(read, work) {
			return false
		}
		return read.Kind == trace.Write || slices.ContainsFunc(c.t.After(read), func(write *trace.Event) bool {
			return write.Kind == trace.Write && len(Spanning(c.t, read, write)) > 0
		})
	})
}

// isContainer reports whether e touches a map or a slice.
func isContainer(e *trace.Event) bool {
	return e.Type().Kind == flow.Map || e.Type().Kind == flow.Slice
}
