package confirm

// A remedy is tried before it is advised. It is applied to the operations of both actors, and all orders are played again.
// So a row lock is not advised after the snapshot is fixed, nor a conditional write after the mail has gone out.

import (
	"slices"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// Remedy is a change to the code that may end a race.
type Remedy struct {
	// before is the event ahead of which it adds a step, or nil. It is the one of each actor that the function picks.
	before func(*candidate.Slice) *trace.Event
	// apply changes one actor. added is the operation of its new step, and rivals that of the rival's.
	apply func(d *duel, a, rival *actor, added, rivals int)
}

// UniqueKey adds a key to the act's table. The loser gives up at the duplicate-key error.
func UniqueKey(key schema.Key) Remedy {
	return Remedy{apply: func(d *duel, a, rival *actor, _, _ int) {
		if d.repeatsKey(a.Slice, a.Act, key) && d.repeatsKey(rival.Slice, rival.Act, key) {
			a.Against[a.act][rival.act] |= store.Collides
			a.stopIfLost()
		}
	}}
}

// ConditionalWrite repeats the test in the act itself. The loser gives up when that matches nothing.
func ConditionalWrite() Remedy {
	return Remedy{apply: func(_ *duel, a, rival *actor, _, _ int) {
		if !a.OwnRows && a.Act.Verb != state.Insert {
			a.Against[a.act][rival.act] |= store.Unmatches
			a.stopIfLost()
		}
	}}
}

// OneTransaction puts the check and the act in one transaction, at a level of isolation.
func OneTransaction(level sqltext.Isolation) Remedy {
	return Remedy{apply: func(_ *duel, a, _ *actor, _, _ int) {
		if a.check != store.None {
			a.Ops[a.transact(a.check)].Isolation = level
		}
	}}
}

// LockCheckedRows makes the check a locking read, in one transaction with the act.
func LockCheckedRows() Remedy {
	return Remedy{apply: func(_ *duel, a, rival *actor, _, _ int) {
		if rival.check != store.None && a.Act.Verb != state.Insert {
			a.Against[a.act][rival.check] |= store.SameRow
		}
		if a.check == store.None {
			return
		}
		a.transact(a.check)
		a.Ops[a.check].RowLock = sqltext.ForUpdate
		for _, op := range []int{rival.check, rival.act} {
			if op != store.None && rival.Act.Verb != state.Insert {
				a.Against[a.check][op] |= store.SameRow
			}
		}
	}}
}

// LockParent locks a row on which both agree, in one transaction with the check and the act. It does so where the
// code reads that row, or just ahead of the check if read is nil.
func LockParent(read *trace.Event) Remedy {
	return lockParent(func(s *candidate.Slice) *trace.Event {
		if read != nil && read.Call.Entry == s.Act.Call.Entry && read.Index < s.Check.Index {
			return read
		}
		return s.Check
	})
}

// LockParentFirst is LockParent as the first statement of the transaction.
func LockParentFirst() Remedy { return lockParent(start) }

func lockParent(before func(*candidate.Slice) *trace.Event) Remedy {
	return Remedy{before: before, apply: func(_ *duel, a, _ *actor, added, rivals int) {
		a.Ops[added] = store.Op{Kind: store.Read, RowLock: sqltext.ForUpdate, Span: a.transact(added)}
		a.Against[added][rivals] = store.SameRow
	}}
}

// start is the begin of the check's transaction, or else the check.
func start(s *candidate.Slice) *trace.Event {
	if s.Check.Tx != nil {
		return s.Check.Tx
	}
	return s.Check
}

// Cures reports whether a remedy leaves no order that does the race's damage, on any engine that the code may run on.
func (r *Race) Cures(remedy Remedy) bool {
	d := r.duel
	var added [2]int
	for side, s := range d.slices {
		if remedy.before == nil {
			continue
		}
		if s.Check == nil || len(s.Steps)+1 >= store.MaxOps {
			return false
		}
		d.slices[side], added[side] = withStep(s, remedy.before(s))
	}
	for d.engine = range enginesOf(r.Slice()).Each() {
		d.actors = [2]*actor{}
		actors := [2]*actor{d.actor(0), d.actor(1)}
		for side, a := range actors {
			remedy.apply(&d, a, actors[1-side], added[side], added[1-side])
			a.Switches = a.switches()
		}
		if d.witness(actors) != nil {
			return false
		}
	}
	return true
}

// withStep copies a slice with a step that does nothing yet, and gives that step's operation.
// It comes ahead of an event, but within the check's transaction.
func withStep(s *candidate.Slice, before *trace.Event) (*candidate.Slice, int) {
	at := slices.IndexFunc(s.Steps, func(step candidate.Step) bool { return step.Index >= before.Index })
	at = max(at, opOf(s, s.Check.Tx))
	step := candidate.Step{
		Event: &trace.Event{Kind: trace.Outside, Call: s.Check.Call, Index: before.Index},
		When:  s.Steps[opOf(s, s.Check)-1].When, FailedVar: candidate.NoVar, MissingVar: candidate.NoVar,
	}
	longer := *s
	longer.Steps = slices.Insert(slices.Clone(s.Steps), at, step)
	return &longer, at + 1
}

// transact gives the transaction that holds the check and the act. If there is none, it makes one that starts at an operation.
func (a *actor) transact(from int) (begin int) {
	merged := []int{a.Ops[a.check].Span, a.Ops[a.act].Span}
	if merged[0] == merged[1] && merged[0] > implied {
		return merged[0]
	}
	a.Ops[implied].Isolation = sqltext.DefaultIsolation
	for i := 1; i < len(a.Ops); i++ {
		op, step := &a.Ops[i], a.Steps[i-1]
		inMerged := op.Kind != store.Unlock && op.Span != store.None && slices.Contains(merged, op.Span)
		switch {
		case slices.Contains(merged, i), inMerged && (op.Kind == store.Commit || op.Kind == store.Rollback):
			*op = store.Op{Kind: store.Work, Span: store.None}
		case inMerged, i >= from && step.IsAccess() && step.Resource.Store == state.Table && op.Span == store.None:
			op.Span = implied
		}
	}
	return implied
}

// stopIfLost has the actor return an error as soon as its act has failed or matched nothing.
func (a *actor) stopIfLost() {
	lost := func(results []store.Result) bool { return results[a.act].Failed || results[a.act].Missed }
	heeding := *a.Slice
	heeding.Heeded, a.Slice = true, &heeding
	happens, fails := a.Happens, a.Actor.Fails
	a.Happens = func(op int, results []store.Result) bool {
		return happens(op, results) && (op <= a.act || !lost(results))
	}
	a.Actor.Fails = func(results []store.Result) bool { return lost(results) || fails(results) }
}
