package window

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inKey finds the way in which a write to a key depends on a read of it.
func (c *candidate) inKey() (Window, bool) {
	act := c.act
	if c.check.Atomic || act.Atomic || !trace.SameKey(c.check, act) || act.Verb == state.Claim || act.Verb == state.Take || act.Verb >= state.Expire {
		return Window{}, false
	}
	if act.Verb != state.Set && c.t.Heeded(act) {
		return Window{}, false
	}
	if slices.ContainsFunc(act.Value.Origins(), func(o trace.Origin) bool { return o.Event.Resource.Store == state.Table }) && act.Verb == state.Set && !c.undoesAdd() {
		return Window{}, false // it caches what a table holds
	}
	tests := c.t.Tests(c.check, act)
	c.settled = len(tests) > 0
	for _, test := range tests {
		toward := direction(test)
		switch {
		case act.Verb == state.Add && (toward == act.Sign || act.Sign < 0 && test.Relation == trace.Equal && test.IfFalse && otherSide(test).IsZero()),
			act.Verb == state.Insert && toward > 0 && c.check.Counts,
			act.Verb == state.Set && toward != 0 && (c.revisesKey() || trace.Same(otherSide(test), act.Value)):
			return c.window(Bound, "")
		}
	}
	if c.revisesKey() {
		return c.window(Revision, "")
	}
	for _, test := range tests {
		switch {
		case admitsAbsent(test) && (act.Verb == state.Set || act.Verb == state.Insert && c.check.Part != nil) && c.refusesHit(test),
			act.Verb == state.Set && falsifies(test, act.Value) && c.matters(test),
			(act.Verb == state.Delete || act.Verb == state.Remove) && c.grants(test, tests) && !c.isLock():
			return c.window(Claim, "")
		}
	}
	return Window{}, false
}

func (c *candidate) revisesKey() bool {
	if c.act.Verb != state.Set {
		return false
	}
	if c.act.Query != nil {
		return slices.ContainsFunc(c.act.Sets, func(set trace.Assignment) bool {
			return set.Value.Revises(trace.Origin{Event: c.check, Column: set.Column}) || !c.act.Whole && set.Value.Revises(trace.Origin{Event: c.check})
		})
	}
	return c.act.Value.Revises(trace.Origin{Event: c.check}) || c.undoesAdd()
}

// undoesAdd reports whether writing back what was read can undo a relative change made in between.
func (c *candidate) undoesAdd() bool {
	return c.act.Value.From(c.check) && slices.ContainsFunc(c.Accesses(c.act.Resource), func(rival *trace.Event) bool { return rival.Verb == state.Add })
}

// refusesHit tells a guard from a cache, where a hit is the answer and a miss stores one.
func (c *candidate) refusesHit(test trace.Test) bool {
	if trace.Common(c.check, c.act).Result.From(c.check) {
		return false
	}
	_, marker := c.act.Value.Constant()
	if marker || c.act.Verb == state.Insert {
		return c.matters(test)
	}
	if c.t.AlwaysRejects(test, c.act) {
		return true
	}
	computed := slices.ContainsFunc(c.t.Events[c.check.Index+1:c.act.Index], func(e *trace.Event) bool { return e.Kind == trace.Outside || e.Resource.Store == state.Table })
	return !computed && c.matters(test)
}

// grants reports whether the value that is about to be deleted entitles its finder to something.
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

// isLock reports whether the key is claimed somewhere, which makes its deletion a release.
func (c *candidate) isLock() bool {
	return slices.ContainsFunc(c.Accesses(c.act.Resource), func(e *trace.Event) bool { return e.Verb == state.Claim })
}
