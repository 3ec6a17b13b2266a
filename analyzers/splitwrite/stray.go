package splitwrite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/narrate"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// stray is a write that goes through the outer handle while a transaction is open.
type stray struct {
	t         *trace.Trace
	tx, write *trace.Event
}

// openBeside is the innermost transaction that is open while a write is made in none, or nil. [innertx]
func openBeside(write *trace.Event) *trace.Event {
	for _, span := range slices.Backward(write.Within) {
		if !write.InOwnTx() && span != write.Tx && span.Kind == trace.Begin && span.Resource.Store == state.Table {
			return span
		}
	}
	return nil
}

// survives reports whether the write is part of the transaction's work, and stays when that is rolled back.
func (s stray) survives() (survives bool) {
	// An error on the way to the transaction, such as a look-up's "not found", is no failure of its work. [lookup]
	s.t.Despite(s.tx, func() { survives = s.isPartOfWork() })
	return survives
}

func (s stray) isPartOfWork() bool {
	commit := s.commit()
	switch {
	case commit == nil: // it records a failure or a refusal, and is meant to outlive the rollback [failurerecord]
	case trace.OtherDatabase(s.tx, s.write): // no transaction could hold both [otherdatabase]
	case s.isForgiven(commit): // the work can do without it [besteffort]
	case compensated(s.t, s.write, commit, s.rolledBack(commit)): // the code knows that it commits alone [compensated]
	case trace.InThirdParty(s.tx, s.write): // it is not the program's to mend
	default:
		return s.hasCompanion(commit) || s.isMeantToRollBack(commit)
	}
	return false
}

// isForgiven reports whether the write's failure is passed over, and leaves the transaction to commit. [rolledback]
func (s stray) isForgiven(commit *trace.Event) bool {
	failing := s.t.And(s.write.Guard, s.write.Failed)
	commits := failing == cond.False || slices.ContainsFunc(s.tx.Ends, func(end *trace.Event) bool {
		return end.Kind == trace.Commit && s.t.Meet(failing, end.Guard)
	})
	return commits && s.t.ReactionTo(s.write, trace.Common(s.tx, s.write, commit)) == trace.Tolerates
}

// commit finds the commit that follows the write in a run where nothing fails.
func (s stray) commit() *trace.Event {
	for _, end := range s.tx.Ends {
		follows := end.Kind == trace.Commit && end.Index > s.write.Index && s.t.Together(s.write, end)
		if follows && s.t.Succeeding(s.t.And(s.write.Guard, end.Guard)) != cond.False {
			return end
		}
	}
	return nil
}

// rolledBack holds where the write stands and the transaction's commit is not made.
func (s stray) rolledBack(commit *trace.Event) cond.Cond {
	return s.t.And(s.t.Committed(s.write), s.t.And(commit.Guard, commit.Failed.Not()).Not())
}

// hasCompanion reports whether there is other work to which the write belongs. A transaction that only reads has
// nothing to roll back [snapshot]. One that no statement uses was meant for all of them.
func (s stray) hasCompanion(commit *trace.Event) bool {
	used := s.isUsed(commit)
	return slices.ContainsFunc(s.during(commit), func(e *trace.Event) bool {
		if e == s.write || !e.IsAccess() || e.Resource.Store != state.Table || !s.t.Together(e, s.write) {
			return false
		}
		return !used || (e.Tx == s.tx && (e.Kind == trace.Write || e.RowLock != sqltext.NoLock))
	})
}

// isMeantToRollBack reports whether a transaction that no statement uses is given up when a later step fails.
// That can only have been meant to undo the write. [onlywrite] [readonlytx]
func (s stray) isMeantToRollBack(commit *trace.Event) bool {
	return !s.isUsed(commit) && slices.ContainsFunc(s.t.Events[s.write.Index+1:commit.Index], func(step *trace.Event) bool {
		return s.t.Meet(s.t.And(step.Guard, step.Failed), s.t.And(s.t.Committed(s.write), commit.Guard.Not()))
	})
}

// during lists the events from the transaction's begin to its commit.
func (s stray) during(commit *trace.Event) []*trace.Event {
	return s.t.Events[max(0, s.tx.Index):commit.Index]
}

func (s stray) isUsed(commit *trace.Event) bool {
	return slices.ContainsFunc(s.during(commit), func(e *trace.Event) bool { return e.Tx == s.tx })
}

func (s stray) describe() finding.Finding {
	tx, write := s.tx, s.write
	// The fault is where the transaction's handle is at hand and the outer one is used.
	begins := trace.Common(tx, write)
	call := begins
	for at := write.Call; at != begins && at != nil; at = at.Parent {
		if isBody := at.Maker != nil && at.Maker.Depth <= begins.Depth; isBody && !at.Generated() {
			call = at
			break
		}
	}
	f, opener := call.Finding(write, finding.Orphan), narrate.Opener(tx, write)
	table := cmp.Or(write.Label, "a table")
	f.Story = fmt.Sprintf("the write to %s (%s) goes through the outer handle while the transaction of %s (%s) is open, "+
		"so it commits alone and survives a rollback", table, write.Place(), opener.Name(), narrate.Begun(tx, write))
	f.Level, f.Cure = harm.OfStray(write), "write through the transaction's handle or context"
	f.Schedule = []finding.Step{
		opener.Step("A", opener.PosOf(tx), "begins a transaction"), write.Step("A", "writes "+table+", which commits at once"),
		opener.Step("A", opener.PosOf(tx), "fails, and rolls back all but that write"),
	}
	if write.Call.Func.Decl == tx.Call.Func.Decl {
		f.Fix = &finding.Fix{Kind: finding.FixUseTx, At: write.Pos(), Other: tx.Pos()}
	}
	return f
}
