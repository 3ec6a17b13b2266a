package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Rebuild is a value that is emptied, and refilled in a later step.
//
//	clear(c.prices); for … { c.prices[item] = price }     it is refilled in place
//	c.prices = nil; fresh := load(); c.prices = fresh     it is dropped before its successor is ready
type Rebuild struct{ Clear, Refill *trace.Event }

// RebuildOf reports whether a write empties something that later writes fill again. Refill is the last of those.
func RebuildOf(t *trace.Trace, write *trace.Event) (Rebuild, bool) {
	if write.Resource.Store != state.Memory || write.Fresh() || (!empties(write) && !sweeps(t, write)) {
		return Rebuild{}, false
	}
	r := Rebuild{Clear: write}
	for _, e := range t.Following(write) {
		if e.Kind != trace.Write || e.Resource.Store != state.Memory || !t.Meet(t.Succeeding(e.Guard), write.Guard) {
			continue
		}
		if e.Call.Func == write.Call.Func && e.Call != write.Call {
			break // another run of the same function
		}
		sameStep := r.Refill == nil || trace.Common(write, e) == r.call()
		if sameStep && isNear(write, e) && (refills(write, e) || replaces(t, write, e)) {
			r.Refill = e
		}
	}
	return r, r.Refill != nil && t.Together(write, r.Refill) && !isLazy(t, write)
}

// call is the innermost that holds both.
func (r Rebuild) call() *trace.Call { return trace.Common(r.Clear, r.Refill) }

// empties reports whether a write clears a container, or puts nil or a blank object in the place of one. [notemptied]
func empties(e *trace.Event) bool {
	blanks := e.Verb == state.Set && e.Blank && !e.Element()
	// What a Once empties, nobody has used yet. [onceonly]
	return !e.InOnce() && (e.Verb == state.Clear || (blanks && (e.Publishes() || isContainer(e))))
}

// sweeps reports whether a delete is made for every key of the map that its loop walks. [evicted]
func sweeps(t *trace.Trace, e *trace.Event) bool {
	return e.Verb == state.Delete && e.EveryRound() && slices.ContainsFunc(t.Before(e), e.Key.From)
}

// isNear reports whether a later write belongs to the same piece of work as the emptying.
func isNear(emptying, e *trace.Event) bool {
	call := trace.Common(emptying, e)
	return call.Distance(emptying) <= maxReach && call.Distance(e) <= 2*maxReach && !isWorkersOwn(e, emptying)
}

// refills reports whether a write adds many items to what was emptied.
func refills(emptying, e *trace.Event) bool {
	inLoop := e.Loop != nil && e.Loop != emptying.Loop && e.Loop.Call.Depth >= trace.Common(emptying, e).Depth
	switch {
	case !inLoop && !e.Many, e.Verb == state.Delete, e.Verb == state.Add:
		return false
	case e.Overlaps(emptying) && (e.Value.Appends() || (emptying.Verb == state.Delete && e.Element())):
		return true
	case !e.Fills(emptying) || emptying.Value.IsZero():
		return false
	}
	return e.Many || e.Element() || e.Value.Appends() // and not a field that is set again and again
}

// replaces reports whether a write puts a loaded value in the place of the emptied one, whenever nothing fails.
// If the old content was read first, it was drained, and empty is the truth. [takenout]
func replaces(t *trace.Trace, emptying, e *trace.Event) bool {
	if e.Verb != state.Set || e.Target != emptying.Target {
		return false
	}
	if e.Blank || e.Value.Appends() || e.Actor != emptying.Actor || !t.Implies(t.Succeeding(emptying.Guard), t.Succeeding(e.Guard)) {
		return false
	}
	call := trace.Common(emptying, e)
	isLoad := func(step *trace.Event) bool { return step.Kind == trace.Outside || step.Resource.Store != state.Memory }
	return slices.ContainsFunc(t.Events[emptying.Index:e.Index], isLoad) && !slices.ContainsFunc(t.Before(emptying), call.Contains)
}

// isLazy reports whether the emptying only happens while the value, or a flag beside it, says "not built yet". [firstuse]
func isLazy(t *trace.Trace, emptying *trace.Event) bool {
	const lookBack = 64
	recent := t.Events[max(0, emptying.Index-lookBack):emptying.Index]
	return emptying.Verb != state.Delete && slices.ContainsFunc(recent, func(e *trace.Event) bool {
		return e.Kind == trace.Read && e.Sibling(emptying) && (e.Overlaps(emptying) || e.Atomic) && t.Decides(e, emptying)
	})
}

// Believes reports whether a read takes what it finds for the answer, rather than fill in a miss or belong to a write. [fillsmiss]
func Believes(t *trace.Trace, read *trace.Event) bool {
	return !slices.ContainsFunc(t.After(read), func(e *trace.Event) bool {
		switch {
		case e.Kind != trace.Write:
			return false
		case e.Call == read.Call && !read.Element(), e.Call.Parent == read.Call:
			return true
		case e.Verb != state.Set && e.Verb != state.Claim && e.Verb != state.Insert:
			return false
		}
		return slices.ContainsFunc(t.Before(e), func(guard *trace.Event) bool { return guard.Index >= read.Index && t.Decides(guard, e) })
	})
}

// Includes reports whether a read, of any trace, is part of the rebuild itself. [ownlook]
func (r Rebuild) Includes(read *trace.Event) bool {
	for call := range read.Calls() {
		if call.Func == r.call().Func {
			return true
		}
	}
	return false
}

// Shields reports whether a read, of any trace, takes a lock that is held throughout the rebuild.
func (r Rebuild) Shields(read *trace.Event) bool {
	return slices.ContainsFunc(trace.Spanning(r.Clear, r.Refill), read.HoldsLike)
}
