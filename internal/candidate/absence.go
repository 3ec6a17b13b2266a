package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// An absence is a check that finds no such row, before an act that makes one.

// absentRow is a look-up that finds nothing, before a write that makes a row match it.
func (f finder) absentRow(q Question) (Pair, bool) {
	emptyList := f.check.Many && !q.Strict // one of several ways to the act, as where a loop has nothing to do
	mayNotMatch := f.check.Partial         // the new row need not meet the part of the filter that is out of sight
	if f.act.Twin || mayNotMatch || emptyList || f.replaces() || f.createdElsewhere() || f.savesBlank() {
		return Pair{}, false
	}
	pair, overlaps := f.pair(Absence, &q.Test, ""), false
	pair.OwnRows = true
	for _, p := range f.check.Where {
		switch {
		case constants(p) != nil, p.Op == "null", p.Op == "notnull", p.Op == "!=":
		case p.Op == "=", p.Op == "in", p.Op == "like":
			pair.Key = append(pair.Key, p.Name)
		default:
			overlaps = true
		}
	}
	if overlaps {
		pair.Key = nil // no unique key forbids that
	}
	if f.act.Verb == state.Set && f.act.Whole && insertMatches(f.act, f.check) == No {
		return pair, false // the record that is saved lies outside the filter
	}
	// An update of the very rows that were looked for makes no second one.
	return pair, f.act.Verb == state.Insert || slices.ContainsFunc(f.check.Where, func(p trace.Predicate) bool {
		set, written := f.act.Set(p.Column)
		isNew := written && !f.act.MayCarry(set) && !f.act.Filters(p.Column)
		return isNew && constants(p) == nil && satisfies(set, p) == Yes
	})
}

// markedSeen is an absence whose insert gives way to a duplicate in silence. Its row is then a mark, and the loser does the rest too.
//
//	if !seen(event) { INSERT INTO inbox ... ON CONFLICT DO NOTHING; credit(event) }
func (f finder) markedSeen(absence Pair) (Pair, bool) {
	givesWay := f.act.Verb == state.Insert && f.act.Upsert && !f.next().Twin
	if absence.Shape != Absence || !givesWay || !absence.Test.Strict {
		return Pair{}, false
	}
	pair := f.pair(Claim, absence.Test, "")
	pair.Spends, pair.OwnRows = Writes, true
	return pair, !trace.Common(f.check, f.act).HandsBack(f.check) // or else it finds or creates a row, for its caller to use
}

// missedUpdate is an upsert by hand. An update that matches no row is a look-up that finds nothing.
//
//	if UPDATE ... changed no row { INSERT ... }
func (f finder) missedUpdate() (Pair, bool) {
	for _, q := range f.flipped() {
		if q.Relation == trace.Absent && q.Answer && q.Strict {
			return f.absentRow(q)
		}
	}
	return Pair{}, false
}

// savesBlank reports whether the insert is of the record that the miss has left blank, and so lacks the key that was looked for.
func (f finder) savesBlank() bool {
	return f.act.Verb == state.Insert && !f.check.FillsMissing && slices.ContainsFunc(f.check.Where, func(p trace.Predicate) bool {
		set, _ := f.act.Set(p.Column)
		return isVariable(p) && set.Value.MayCopy(f.check) && !set.Value.Varies()
	})
}

// replaces reports whether the insert follows a delete of its forerunner, in one transaction. That makes a rival wait.
func (f finder) replaces() bool {
	return f.act.Tx != nil && slices.ContainsFunc(f.t.Before(f.act), func(e *trace.Event) bool { return e.Verb == state.Delete && e.Tx == f.act.Tx })
}

// createdElsewhere reports whether the row only records something that an outside system has just made, and would have refused to make twice.
func (f finder) createdElsewhere() bool {
	return slices.ContainsFunc(f.t.Events[f.check.Index:f.act.Index], func(e *trace.Event) bool {
		mustSucceed := func() bool { return e.Failed != cond.False && !f.t.Meet(f.t.And(f.act.Guard, e.Guard), e.Failed) }
		return e.Creates() && f.t.Together(e, f.act) && mustSucceed()
	})
}

// soughtValue is a list of rows in which the code finds no match for the value that it then writes.
func (f finder) soughtValue(q Question) (Pair, bool) {
	set, _ := f.act.Set(q.sought(f.act))
	pair := f.pair(Absence, &q.Test, "")
	pair.Key, pair.OwnRows = f.keyWith(set.Name), true
	isOwnRow := slices.ContainsFunc(f.act.Where, func(p trace.Predicate) bool { return p.Value.From(f.check) })
	return pair, !f.act.Twin && (!isOwnRow || f.t.Tells(q.Test, f.act)) // that only skips a write which changes nothing
}

// keyWith lists the columns by which the check picks its rows, and then one more.
func (f finder) keyWith(last string) (names []string) {
	for _, p := range f.check.Where {
		if isVariable(p) && p.Column != schema.Canon(last) {
			names = append(names, p.Name)
		}
	}
	return append(names, last)
}
