package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A revision or a sequence needs no test: the value that is written is made from the one that was read.

// derived is a written value that is computed from the one read. It needs no branch.
func (f finder) derived() (Pair, bool) {
	for _, set := range f.act.Sets {
		for _, origin := range set.Value.Origins() {
			if origin.Event != f.check || set.Relative {
				continue
			}
			counted := f.check.Aggregate == "max" || (origin.Column == "" && (set.Value.Revises(origin) || (f.check.Many && set.Value.IsLength())))
			successor := origin.Column == set.Column && set.Value.Increments(origin)
			revised := origin.Column == set.Column && (set.Value.Revises(origin) || f.buildsOn(set)) && f.check.Aggregate == ""
			switch {
			case f.act.Verb == state.Insert && (counted || (successor && !f.savesLoaded())) && f.extendsChecked():
				return f.sequence(set), true
			case f.act.Verb == state.Insert && revised && f.continuesLatest(set):
				pair := f.pair(Revision, nil, set.Name)
				pair.OwnRows = true
				return pair, true
			case f.act.Verb == state.Set && revised && f.writesCheckedRow():
				return f.pair(Revision, nil, set.Name), true
			case f.act.Verb == state.Set && successor && f.mayOvertake() && !f.repeats(set):
				return f.sequence(set), true
			}
		}
	}
	return Pair{}, false
}

// buildsOn reports whether a write that singles out a column gives it what unknown code has made of its old value and of the
// request, as the next link of a chain is made.
func (f finder) buildsOn(set trace.Assignment) bool {
	_, copies := set.Value.Copies()
	isMade := set.Value.Op == trace.OpUnknown && set.Value.Source&trace.FromInput != 0 && !set.Value.IsFresh()
	singlesOut := !f.act.Whole && len(f.act.Sets) <= trace.FewColumns && !f.act.Filters(set.Column)
	return isMade && !copies && (singlesOut || f.linksBack(set))
}

// linksBack reports whether an insert also keeps a column's old value in another.
func (f finder) linksBack(set trace.Assignment) bool {
	return f.act.Verb == state.Insert && slices.ContainsFunc(f.act.Sets, func(link trace.Assignment) bool {
		return slices.Equal(link.Value.Origins(), []trace.Origin{{Event: f.check, Column: set.Column}}) && link.Value.MayCopy(f.check)
	})
}

// continuesLatest reports whether an insert carries a running value on from the one row that was read, and takes its place.
//
//	SELECT balance FROM entries WHERE account = ? ORDER BY id DESC LIMIT 1; INSERT ... balance + amount
func (f finder) continuesLatest(set trace.Assignment) bool {
	isLatest := f.check.Ordered && !f.check.Many && !picksByID(f.check) && !f.check.Partial && !f.savesLoaded()
	return isLatest && !set.Value.Dependent() && f.extendsChecked()
}

// repeats reports whether an earlier write since the check has already stored the new number.
func (f finder) repeats(set trace.Assignment) bool {
	return slices.ContainsFunc(f.t.Before(f.act), func(e *trace.Event) bool {
		if e.Kind != trace.Write || e.Index < f.check.Index || (e.Instr == f.act.Instr && e.Call == f.act.Call) {
			return false
		}
		earlier, written := e.Set(set.Column)
		return written && earlier.Value.From(f.check)
	})
}

// savesLoaded reports whether the act is the half of a save that inserts, for a record that turns out to have no key.
func (f finder) savesLoaded() bool {
	next := f.next()
	return next.Instr == f.act.Instr && next.Verb == state.Set && next.Call == f.act.Call
}

// next is the event after the act, or the act if that is the last.
func (f finder) next() *trace.Event { return f.t.Events[min(f.act.Index+1, len(f.t.Events)-1)] }

func (f finder) sequence(set trace.Assignment) Pair {
	pair := f.pair(Sequence, nil, set.Name)
	pair.Key, pair.OwnRows = f.keyWith(set.Name), true
	return pair
}

// extendsChecked reports whether an insert adds one more to the rows that were read. An upsert may only meet its like.
func (f finder) extendsChecked() bool {
	return !f.act.Upsert && EffectOf(f.act, f.check).Adds == Yes
}

// mayOvertake reports whether the updated row can be the one that the check finds next. A row that is named by its id stays that row.
func (f finder) mayOvertake() bool {
	return !Disjoint(f.act, f.check) && !picksByID(f.check)
}
