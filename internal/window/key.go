package window

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/effects"
)

// SameKey reports whether two events of one trace and one key pattern can be about the same data.
func SameKey(a, b *effects.Event) bool {
	if a.Part != nil && b.Part != nil && a.Query == nil && b.Query == nil && effects.Differ(a.Part, b.Part) {
		return false
	}
	return effects.Same(a.Key, b.Key) || a.Resource.Name != effects.AnyKey && a.Resource.Name[0] != '{' && !effects.Differ(a.Key, b.Key)
}

// inKey finds the way in which a write to a key depends on a read of it.
func (c *candidate) inKey() (Window, bool) {
	act := c.act
	if c.check.Atomic || act.Atomic || !SameKey(c.check, act) || act.Verb == catalog.Claim || act.Verb == catalog.Take || act.Verb >= catalog.Expire {
		return Window{}, false
	}
	if act.Verb != catalog.Set && c.t.Heeded(act) {
		return Window{}, false
	}
	if slices.ContainsFunc(act.Value.Origins(), func(o effects.Origin) bool { return o.Event.Resource.Store == catalog.Table }) && act.Verb == catalog.Set && !c.undoesAdd() {
		return Window{}, false // it caches what a table holds
	}
	tests := c.t.Tests(c.check, act)
	c.settled = len(tests) > 0
	for _, test := range tests {
		toward := direction(test)
		switch {
		case act.Verb == catalog.Add && (toward == act.Sign || act.Sign < 0 && test.Relation == effects.Equal && test.IfFalse && otherSide(test).IsZero()),
			act.Verb == catalog.Insert && toward > 0 && c.check.Counts,
			act.Verb == catalog.Set && toward != 0 && (c.revisesKey() || effects.Same(otherSide(test), act.Value)):
			return c.window(Bound, "")
		}
	}
	if c.revisesKey() {
		return c.window(Revision, "")
	}
	for _, test := range tests {
		switch {
		case admitsAbsent(test) && (act.Verb == catalog.Set || act.Verb == catalog.Insert && c.check.Part != nil) && c.refusesHit(test),
			act.Verb == catalog.Set && falsifies(test, act.Value) && c.matters(test),
			(act.Verb == catalog.Delete || act.Verb == catalog.Remove) && c.grants(test, tests) && !c.isLock():
			return c.window(Claim, "")
		}
	}
	return Window{}, false
}

func (c *candidate) revisesKey() bool {
	if c.act.Verb != catalog.Set {
		return false
	}
	if c.act.Query != nil {
		return slices.ContainsFunc(c.act.Sets, func(set effects.Assignment) bool {
			return set.Value.Revises(effects.Origin{Event: c.check, Column: set.Column}) || !c.act.Whole && set.Value.Revises(effects.Origin{Event: c.check})
		})
	}
	return c.act.Value.Revises(effects.Origin{Event: c.check}) || c.undoesAdd()
}

// undoesAdd reports whether writing back what was read can undo a relative change made in between.
func (c *candidate) undoesAdd() bool {
	return c.act.Value.From(c.check) && slices.ContainsFunc(c.Accesses(c.act.Resource), func(rival *effects.Event) bool { return rival.Verb == catalog.Add })
}

// refusesHit tells a guard from a cache, where a hit is the answer and a miss stores one.
func (c *candidate) refusesHit(test effects.Test) bool {
	if effects.Common(c.check, c.act).Result.From(c.check) {
		return false
	}
	_, marker := c.act.Value.Constant()
	if marker || c.act.Verb == catalog.Insert {
		return c.matters(test)
	}
	if c.t.AlwaysRejects(test, c.act) {
		return true
	}
	computed := slices.ContainsFunc(c.t.Events[c.check.Index+1:c.act.Index], func(e *effects.Event) bool { return e.Kind == effects.Outside || e.Resource.Store == catalog.Table })
	return !computed && c.matters(test)
}

// grants reports whether the value that is about to be deleted entitles its finder to something.
func (c *candidate) grants(test effects.Test, all []effects.Test) bool {
	expired := slices.ContainsFunc(all, func(test effects.Test) bool { return direction(test) != 0 }) && !c.t.Meet(c.t.Succeeding(c.act.Guard), c.t.Declines(effects.Common(c.check, c.act)).Not())
	if expired {
		return false
	}
	if test.Relation == effects.Equal && test.IfTrue && !test.IfFalse {
		_, constant := otherSide(test).Constant()
		return !constant && c.matters(test)
	}
	if !admitsPresent(test) && (test.Relation != effects.Equal || !test.IfFalse || !otherSide(test).IsZero()) {
		return false
	}
	call := effects.Common(c.check, c.act)
	if c.t.Under(call.Result, c.t.Succeeding(c.act.Guard)).From(c.check) {
		return true
	}
	gated := c.t.Gated(test, c.act)
	return gated != nil && gated.Verb != catalog.Delete && gated.Verb != catalog.Remove && gated.Uses(c.check)
}

// isLock reports whether the key is claimed somewhere, which makes its deletion a release.
func (c *candidate) isLock() bool {
	return slices.ContainsFunc(c.Accesses(c.act.Resource), func(e *effects.Event) bool { return e.Verb == catalog.Claim })
}
