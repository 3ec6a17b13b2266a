// Package memory judges what goroutines do to the variables that they share.
//
// It finds three things in a trace, a file to each:
//
//	window.go    a check, and an act that depends on it, with nothing that holds the two together
//	lazy.go      a value that is put in place on a miss, and completed afterwards
//	rebuild.go   a value that is emptied, and refilled afterwards
//
// All three are as common in correct code as in faulty. Package share says whether two goroutines come to one
// object at all, and shape.go whether it does harm if they both pass one check. Where either cannot tell, nothing is reported.
// An exemption's comment names, in brackets, the folder of its rule in testdata that fails without it.
package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// maxReach is how many calls deep a check and its act may lie beneath the function that holds both.
// Further apart, they are most often two operations that happen to share a field. [farapart]
const maxReach = 3

// Window is a check and its act, between which another goroutine can make the check untrue.
type Window struct {
	Check, Act *trace.Event
	Shape      candidate.Shape
}

// WindowBefore finds the nearest read on which a write to memory depends, with nothing that holds the two together.
func WindowBefore(p *engine.Program, t *trace.Trace, act *trace.Event) (w Window, found bool) {
	if !canAct(t, act) || (!act.Key.IsFresh() && !p.Contended(act)) || (!Evident(t, act) && !forgetsLock(p, t, act)) {
		return w, false
	}
	checks := slices.DeleteFunc(t.Before(act), func(e *trace.Event) bool { return e.Kind != trace.Read || rollsBack(t, e, act) })
	if act.Key.IsFresh() && !p.Contended(act) { // nobody else has a new key, but others may count the keys
		checks = slices.DeleteFunc(checks, func(check *trace.Event) bool { return !isContainer(check) || !p.Contended(check) })
	}
	if len(checks) > 0 {
		t.Despite(act, func() { w, found = nearestWindow(p, t, checks, act) })
	}
	return w, found
}

// rollsBack reports whether a write takes an error after the check, and one that the operation does not get over. [rollback]
func rollsBack(t *trace.Trace, check, write *trace.Event) bool {
	if t.Succeeding(write.Guard) != cond.False || t.Succeeding(check.Guard) == cond.False {
		return false
	}
	call := trace.Common(check, write)
	return t.Fails(call) == cond.False || !t.Meet(write.Guard, t.Succeeds(call))
}

func nearestWindow(p *engine.Program, t *trace.Trace, checks []*trace.Event, act *trace.Event) (Window, bool) {
	for i, check := range checks {
		if c := (&pair{Program: p, t: t, check: check, act: act}); c.isOneOperation() {
			c.tests = slices.DeleteFunc(t.Tests(check, act), func(test trace.Test) bool { return t.Asserts(test, act) })
			if len(c.tests) > 0 && c.isProtected() {
				break // earlier checks only save work
			}
			if shape, harms := c.shape(); harms && !c.isProtected() && !c.isSuperseded(shape, checks[:i]) {
				return Window{check, act, shape}, c.isOpenToOthers()
			}
		}
	}
	return Window{}, false
}

// canAct reports whether a write relies on an earlier read. The body of a Once decides for itself, and so do
// a swap, a compare-and-swap and an atomic add whose result is looked at. [oncebody]
func canAct(t *trace.Trace, e *trace.Event) bool {
	if e.Resource.Store != state.Memory || e.Resource.Name == "" || e.InOnce() {
		return false
	}
	if e.Verb == state.Add {
		return !e.Atomic || !e.Tested()
	}
	if e.Verb == state.Claim {
		return !e.Element() && e.Value.IsConstant() && !isLookedAt(t, e)
	}
	return e.Verb == state.Set || e.Verb == state.Delete
}

// isLookedAt reports whether the result of a write decides anything, or is passed on.
func isLookedAt(t *trace.Trace, e *trace.Event) bool {
	return len(t.TestsOf(e, t.Declines(e.Call))) > 0 || t.Heeded(e) || t.GuessesUntil(e, e.Call.End)
}

// Evident reports whether an access is synchronized, or else is plainly not: its trace came to it directly,
// and with no guess that could have lost a caller's lock. [farbeneath] [guessedbefore]
func Evident(t *trace.Trace, e *trace.Event) bool {
	return e.Atomic || e.Locked() || (trace.Outermost(e).Distance(e) <= 2*maxReach && t.Exact(e))
}

// forgetsLock reports whether other code locks a location, and a trace that knows its callers shows no lock at all.
// A guess only widens where a lock may be held, so it cannot have hidden one. [forgottenlock]
func forgetsLock(p *engine.Program, t *trace.Trace, e *trace.Event) bool {
	return !t.Entry.Detached && !t.Entry.Inferred && p.EverLocked(e)
}

// pair is a read and a later write of one location.
type pair struct {
	*engine.Program
	t          *trace.Trace
	check, act *trace.Event
	// tests lists the questions about the check that decide whether the act happens.
	tests []trace.Test
}

// isOneOperation reports whether the check is made for the sake of the act.
func (c *pair) isOneOperation() bool {
	check, act := c.check, c.act
	if check.Actor != act.Actor || (check.Element() && act.Element() && !trace.Same(check.Key, act.Key) && !c.actsOnItem()) {
		return false
	}
	if call := trace.Common(check, act); max(call.Distance(check), call.Distance(act)) > maxReach {
		return false
	}
	// A wait for another goroutine hands the location over. [handover]
	return !c.isBlurred() && !c.readsOwnWrite() && !c.t.WaitsBetween(check, act)
}

// actsOnItem reports whether the check reads a container, which may itself lie in one, and the act is about one of its items.
func (c *pair) actsOnItem() bool {
	return c.act.Element() && (!c.check.Element() || (isContainer(c.check) && !isContainer(c.act)))
}

// isBlurred reports whether the engine has made a guess between the two that can hide a protection.
// It cannot where one function locks around each, and never looks a second time. [guessed]
func (c *pair) isBlurred() bool {
	if !c.t.Guesses(c.check, c.act) {
		return false
	}
	looksAgain := slices.ContainsFunc(c.between(), func(e *trace.Event) bool {
		return e.Tested() && e.Sibling(c.check) && c.t.Together(e, c.act)
	})
	return looksAgain || c.check.Call != c.act.Call || !c.check.Locked() || !c.act.Locked()
}

// readsOwnWrite reports whether the check looks at what its own function has just stored, or at what the act
// itself stored last time. [ownwrite]
func (c *pair) readsOwnWrite() bool {
	return slices.ContainsFunc(c.t.Before(c.check), func(e *trace.Event) bool {
		if e.Verb != state.Set || e.Element() != c.check.Element() {
			return false
		}
		return e.Instr == c.act.Instr || (e.Call == c.check.Call && c.t.Implies(c.check.Guard, e.Guard))
	})
}

func (c *pair) between() []*trace.Event { return c.t.Events[c.check.Index+1 : c.act.Index] }

// isProtected reports whether one lock holds both, a version ties the act to the check, or the section that made the check also
// wrote a claim, so that only its owner goes on.
func (c *pair) isProtected() bool {
	return len(Spanning(c.t, c.check, c.act)) > 0 || c.isVersioned() || (len(c.tests) > 0 && slices.ContainsFunc(c.between(), func(e *trace.Event) bool {
		isInSection := e.Kind == trace.Write && e.Sibling(c.check) && len(Spanning(c.t, c.check, e)) > 0
		return isInSection && c.t.Implies(c.t.And(c.act.Guard, c.check.Guard), e.Guard)
	}))
}

// isVersioned reports whether the section that acts first compares a field with what that held in the section of the check.
func (c *pair) isVersioned() bool {
	return slices.ContainsFunc(c.between(), func(again *trace.Event) bool {
		isEarlierLook := func(o trace.Origin) bool {
			return o.Event != again && o.Event.Target == again.Target && slices.ContainsFunc(c.check.Within, o.Event.Holds)
		}
		comparesLooks := func(test trace.Test) bool {
			return test.Relation == trace.Equal && slices.ContainsFunc(slices.Concat(test.X.Origins(), test.Y.Origins()), isEarlierLook)
		}
		return again.Kind == trace.Read && len(Spanning(c.t, again, c.act)) > 0 && slices.ContainsFunc(c.t.Tests(again, c.act), comparesLooks)
	})
}

// isSuperseded reports whether the act builds on a later read than the check.
func (c *pair) isSuperseded(shape candidate.Shape, nearer []*trace.Event) bool {
	return shape == candidate.Revision && slices.ContainsFunc(nearer, func(read *trace.Event) bool {
		return c.act.Value.From(read) && read.Element() == c.check.Element()
	})
}

// isOpenToOthers reports whether no claim keeps other goroutines out of the window, and it is not part of a lazy
// fill, which says more. [elected]
func (c *pair) isOpenToOthers() bool {
	if c.t.Elected(c.act) || share.Taken(c.t, c.act) {
		return false
	}
	_, lazy := LazyFillOf(c.Program, c.t, c.act)
	return !lazy
}
