package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inKey finds the way in which a write to a key depends on a read of it.
func (f finder) inKey() (Pair, bool) {
	retests := f.act.Conditional // its script makes a test of its own, and Redis runs a script alone
	if retests || !trace.SameKey(f.check, f.act) || f.cachesRows() {
		return Pair{}, false
	}
	flipped := f.flipped()
	for _, q := range flipped {
		if f.isBounded(q) {
			return f.pair(Bound, &q.Test, ""), true
		}
	}
	if f.revisesKey() {
		return f.pair(Revision, nil, ""), true
	}
	for _, q := range flipped {
		if pair, ok := f.claimedKey(q); ok {
			return pair, true
		}
	}
	return Pair{}, false
}

// cachesRows reports whether the key is given what a table holds, which a rival would give it too.
func (f finder) cachesRows() bool {
	fromTable := func(o trace.Origin) bool { return o.Event.Resource.Store == state.Table }
	return f.act.Verb == state.Set && slices.ContainsFunc(f.act.Value.Origins(), fromTable) && !f.act.Value.From(f.check)
}

// isBounded reports whether the act moves a number, or the size of a collection, toward what q holds it against.
func (f finder) isBounded(q Question) bool {
	switch f.act.Verb {
	case state.Add:
		return q.Relation != trace.Absent || f.act.Sign < 0
	case state.Insert:
		return q.direction() > 0
	case state.Set:
		return q.direction() != 0 && (f.revisesKey() || f.stores(q.otherSide()))
	}
	return false
}

// stores reports whether the act gives a value to the key, or to a field of it.
func (f finder) stores(v *trace.Term) bool {
	isField := func(set trace.Assignment) bool { return trace.Same(v, set.Value) }
	return trace.Same(v, f.act.Value) || (f.act.Query != nil && slices.ContainsFunc(f.act.Sets, isField))
}

// revisesKey reports whether the key is overwritten with something that is made from its old value.
func (f finder) revisesKey() bool {
	whole := trace.Origin{Event: f.check}
	switch {
	case f.act.Verb != state.Set, f.isReadAgain():
		return false
	case f.act.Query == nil:
		return f.act.Value.Revises(whole)
	}
	return slices.ContainsFunc(f.act.Sets, func(set trace.Assignment) bool {
		return set.Value.Revises(trace.Origin{Event: f.check, Column: set.Column}) || (!f.act.Whole && set.Value.Revises(whole))
	})
}

// isReadAgain reports whether the act's own transaction reads the key anew, and builds on that. The check is then not what it rests on.
func (f finder) isReadAgain() bool {
	return f.act.Tx != nil && slices.ContainsFunc(f.t.Before(f.act), func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Tx == f.act.Tx && read.Tx != f.check.Tx && f.act.Uses(read) && trace.SameKey(read, f.act)
	})
}

// claimedKey is a marker that is set where there was none, a state that is changed, or a value that is honoured and removed.
func (f finder) claimedKey(q Question) (Pair, bool) {
	pair := f.pair(Claim, &q.Test, "")
	pair.Spends, pair.Told = Work, f.t.Tells(q.Test, f.act)
	switch f.act.Verb {
	case state.Delete, state.Remove:
		return f.consumedKey(q, pair)
	case state.Claim:
		return pair, true
	case state.Set, state.Insert:
		shutsOut := q.Strict || f.act.Value.IsConstant() // past a loose test, any other value may pass as the old one did
		if q.Relation != trace.Absent {
			return pair, q.Relation == trace.Equal && shutsOut
		}
		isMarker := f.act.Verb == state.Set || f.check.Part != nil // a whole collection that is filled on a miss is a cache
		return pair, isMarker && (shutsOut || !f.isReadAgain()) && f.refusesHit(q)
	}
	return Pair{}, false
}

// refusesHit tells a guard from a cache, where a hit is the answer and a miss stores one that was computed.
func (f finder) refusesHit(q Question) bool {
	if trace.Common(f.check, f.act).Result.From(f.check) {
		return false // a hit is the answer
	}
	if f.act.Value.IsConstant() || f.act.Verb == state.Insert || f.t.AlwaysRejects(q.Test, f.act) {
		return true
	}
	fetches := func(e *trace.Event) bool { return e.Kind == trace.Outside || e.Resource.Store == state.Table }
	return !slices.ContainsFunc(f.t.Events[f.check.Index+1:f.act.Index], fetches)
}

// consumedKey reports whether the value that is about to be deleted entitles its finder to something.
func (f finder) consumedKey(q Question, pair Pair) (Pair, bool) {
	call, done := trace.Common(f.check, f.act), f.t.Succeeding(f.act.Guard)
	if !f.t.Meet(done, f.t.Declines(call).Not()) {
		return pair, false // it is thrown away, as one that has expired is
	}
	if q.Relation == trace.Equal && q.Answer { // it matches what the caller brings
		pair.Told = pair.Told && f.refusesMiss(call)
		return pair, !q.otherSide().IsConstant() // a constant is a state, and no secret
	}
	if f.act.InProcess && f.act.Tx != nil { // an embedded database, whose keys are rows: to delete one twice does no harm
		pair.Spends, pair.Told = Amounts, false
		return pair, true
	}
	if pair.Told = f.t.Under(call.Result, done).From(f.check); pair.Told {
		return pair, true
	}
	gated := f.t.Gated(q.Test, f.act)
	isCleanUp := gated != nil && (gated.Verb == state.Delete || gated.Verb == state.Remove) // which does no harm twice
	return pair, gated != nil && !isCleanUp && gated.Uses(f.check)
}

// refusesMiss reports whether a caller who comes after the delete is told no.
func (f finder) refusesMiss(call *trace.Call) bool {
	misses := f.t.And(f.check.Guard, f.t.And(f.check.Missing, f.check.Failed.Not()))
	return misses == cond.False || f.t.Meet(misses, f.t.Declines(call))
}
