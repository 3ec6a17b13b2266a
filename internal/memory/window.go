// Package memory judges what goroutines do to the variables that they share.
package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Shape is the way in which an act depends on its check.
type Shape uint8

// The shapes.
const (
	Absence  Shape = iota // nothing is there, so it is created
	Bound                 // a count or an amount is within a limit, so it is moved toward it
	Claim                 // something is free or unused, so it is marked or consumed
	Revision              // the new value is computed from the old
)

// Window is a check and its act, between which another goroutine can make the check untrue.
type Window struct {
	Check, Act *trace.Event
	Shape      Shape
}

// WindowBefore finds the nearest read on which a write to memory depends, with nothing that holds the two together.
func WindowBefore(p *engine.Program, t *trace.Trace, act *trace.Event) (Window, bool) {
	if act.Resource.Store != state.Memory || act.Resource.Name == "" {
		return Window{}, false
	}
	var nearer []*trace.Event
	for _, check := range t.Before(act) {
		if check.Kind != trace.Read {
			continue
		}
		c := &candidate{Program: p, t: t, check: check, act: act}
		w, found := c.find()
		if found && !slices.ContainsFunc(nearer, w.supersededBy) {
			_, lazy := LazyFillOf(t, act)
			return w, !lazy && !t.Elected(act) && p.Contended(act)
		}
		if c.settled {
			break
		}
		nearer = append(nearer, check)
	}
	return Window{}, false
}

// supersededBy reports whether the act builds on a later read than the window's check.
func (w Window) supersededBy(read *trace.Event) bool {
	return w.Shape == Revision && w.Act.Value.From(read) && read.Element() == w.Check.Element()
}

// candidate is a read and a later write of one location.
type candidate struct {
	*engine.Program
	t          *trace.Trace
	check, act *trace.Event
	// settled says that this check is protected, so that earlier ones only save work.
	settled bool
}

func (c *candidate) window(shape Shape) (Window, bool) {
	return Window{Check: c.check, Act: c.act, Shape: shape}, true
}

// matters reports whether passing a test has a consequence beyond the act itself.
func (c *candidate) matters(test trace.Test) bool {
	return c.t.Tells(test, c.act) || c.t.Gated(test, c.act) != nil
}

// maxReach is how many calls deep a check and its act may lie beneath the function that holds both.
// Further apart, they are most often two operations that happen to share a field.
const maxReach = 3

// find finds the way in which a write depends on a read. The shape is as common in correct
// code, so each case demands its damage.
func (c *candidate) find() (Window, bool) {
	check, act := c.check, c.act
	if check.Actor != act.Actor || check.Key != nil && act.Key != nil && !trace.Same(check.Key, act.Key) ||
		act.Verb == state.Claim || act.Verb == state.Take || act.Verb == state.Clear {
		return Window{}, false
	}
	if call := trace.Common(check, act); max(call.Distance(check), call.Distance(act)) > maxReach || act.InOnce() || c.readsOwnWrite() || c.t.WaitsBetween(check, act) {
		return Window{}, false
	}
	if c.t.Guesses(check, act) || !Evident(c.t, act) {
		return Window{}, false
	}
	tests := slices.DeleteFunc(c.t.Tests(check, act), func(test trace.Test) bool { return c.t.Asserts(test, act) })
	if len(trace.Spanning(check, act)) > 0 || len(tests) > 0 && c.claimedMeanwhile() {
		c.settled = len(tests) > 0
		return Window{}, false
	}
	if act.Verb == state.Add && act.Atomic && act.Tested() {
		c.settled = true
		return Window{}, false
	}
	revises := act.Value.Revises(trace.Origin{Event: check})
	for _, test := range tests {
		if c.bounds(test, revises) {
			return c.window(Bound)
		}
	}
	// With no lock and no atomic, a bare increment is a data race, which the race detector finds.
	if revises && act.Verb != state.Add && (check.Atomic || check.Locked()) && (act.Atomic || act.Locked()) && check.Element() == act.Element() && !c.reread() {
		return c.window(Revision)
	}
	for _, test := range tests {
		if w, ok := c.marks(test, tests); ok {
			return w, true
		}
	}
	return Window{}, false
}

// Evident reports whether an access is synchronized, or else is plainly not: its trace came to it directly,
// and with no guess that could have lost a caller's lock.
func Evident(t *trace.Trace, e *trace.Event) bool {
	return e.Atomic || e.Locked() || trace.Outermost(e).Distance(e) <= 2*maxReach && t.Exact(e)
}

// readsOwnWrite reports whether the check only looks at what its own function has just stored.
func (c *candidate) readsOwnWrite() bool {
	return slices.ContainsFunc(c.t.Before(c.check), func(e *trace.Event) bool {
		return e.Verb == state.Set && e.Call == c.check.Call && e.Element() == c.check.Element() && c.t.Implies(c.check.Guard, e.Guard)
	})
}

// claimedMeanwhile reports whether the section that made the check also wrote, so that only its owner goes on.
func (c *candidate) claimedMeanwhile() bool {
	return slices.ContainsFunc(c.t.Events[c.check.Index:c.act.Index], func(e *trace.Event) bool {
		return e.Kind == trace.Write && e.Sibling(c.check) && len(trace.Spanning(c.check, e)) > 0 && c.t.Implies(c.act.Guard, e.Guard)
	})
}

// reread reports whether the value is compared anew where it is written.
func (c *candidate) reread() bool {
	return slices.ContainsFunc(c.t.Events[c.check.Index+1:c.act.Index], func(e *trace.Event) bool {
		return e.Kind == trace.Read && len(trace.Spanning(e, c.act)) > 0 && c.t.Decides(e, c.act)
	})
}

func (c *candidate) bounds(test trace.Test, revises bool) bool {
	toward, act := direction(test), c.act
	switch {
	case act.Verb == state.Add && act.Sign < 0 && admitsPresent(test) && c.t.Tells(test, act):
		return true
	case toward == 0:
		return false
	case act.Verb == state.Add:
		return toward == act.Sign && (act.Atomic || act.Locked() && c.check.Locked() || c.matters(test)) && act.Deferral == nil
	case act.Verb != state.Set:
		return false
	case test.X.IsLength() || test.Y.IsLength():
		grows := act.Element() && !c.check.Element() || act.Value.Appends()
		return toward > 0 && grows && (c.check.Locked() && act.Locked() && test.Strict || c.t.Tells(test, act))
	}
	return revises && c.t.Tells(test, act) || (otherSide(test).Holds(act.Value) || act.Value.Holds(otherSide(test))) && (c.check.Atomic || c.check.Locked() || c.t.Tells(test, act))
}

// marks is a test of presence or state, before the write that changes its answer.
func (c *candidate) marks(test trace.Test, all []trace.Test) (Window, bool) {
	act := c.act
	if c.check.Element() != act.Element() {
		return Window{}, false
	}
	if act.Verb == state.Delete {
		w, _ := c.window(Claim)
		return w, c.grants(test, all)
	}
	_, constant := act.Value.Constant()
	unset := admitsAbsent(test) && (!act.Value.IsZero() || act.Value.Type.Kind == flow.Struct)
	switch {
	case act.Verb != state.Set:
	case constant && (unset || falsifies(test, act.Value) || admitsPresent(test) && act.Value.IsZero() && act.Type().Kind == flow.Bool):
		if c.matters(test) {
			return c.window(Claim)
		}
	case unset && ((c.HasIdentity(act.Value) || c.IsStateful(act.Type())) && act.Value.IsNew() || c.t.AlwaysRejects(test, act) || c.startsWork(test)):
		return c.window(Absence)
	}
	return Window{}, false
}

func (c *candidate) startsWork(test trace.Test) bool {
	gated := c.t.Gated(test, c.act)
	return gated != nil && gated.Kind == trace.Spawn
}

// grants reports whether a delete uses up what the caller is then given.
func (c *candidate) grants(test trace.Test, all []trace.Test) bool {
	expired := slices.ContainsFunc(all, func(test trace.Test) bool { return direction(test) != 0 }) && !c.t.Meet(c.t.Succeeding(c.act.Guard), c.t.Declines(trace.Common(c.check, c.act)).Not())
	if expired {
		return false
	}
	if test.Relation == trace.Equal && test.IfTrue && !test.IfFalse {
		_, constant := otherSide(test).Constant()
		return !constant && c.matters(test)
	}
	if !admitsPresent(test) && (test.Relation != trace.Equal || !test.IfFalse || !otherSide(test).IsZero()) {
		return false
	}
	call := trace.Common(c.check, c.act)
	if c.t.Under(call.Result, c.t.Succeeding(c.act.Guard)).From(c.check) {
		return true
	}
	gated := c.t.Gated(test, c.act)
	return gated != nil && gated.Verb != state.Delete && gated.Verb != state.Remove && gated.Uses(c.check)
}
