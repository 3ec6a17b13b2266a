package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inTable lists the ways in which a write to a table depends on a read of it: one for each kind of damage.
func (f finder) inTable() (pairs []Pair) {
	mayRetest := f.act.Partial && f.act.Verb != state.Insert // the part that is out of sight may be the condition that protects it
	if mayRetest || !EffectOf(f.act, f.check).Any() {
		return nil
	}
	add := func(pair Pair, ok bool) {
		switch like := slices.IndexFunc(pairs, func(other Pair) bool { return other.Shape == pair.Shape }); {
		case !ok:
		case like < 0:
			pairs = append(pairs, pair)
		case pair.Spends > pairs[like].Spends: // of two claims, the one with more at stake
			pairs[like] = pair
		}
	}
	if f.check.Kind == trace.Write {
		add(f.missedUpdate())
		return pairs
	}
	if f.check.Subquery == f.act {
		add(f.inStatement())
		return pairs
	}
	for _, q := range f.flipped() {
		if pair, ok := f.admittedBy(q); ok && (pair.Shape != Claim || f.turnsAway(pair)) {
			add(pair, true)
			add(f.markedSeen(pair))
		}
	}
	add(f.evicting())
	add(f.workedOff())
	if !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Shape == Bound }) { // an overdraft is the worse half of its lost update
		// Where a second caller in turn would be told no, no second change is due, and so none is lost.
		refusesSecond := func(p Pair) bool { return p.Shape == Claim && p.Test.Strict && p.Told }
		if !slices.ContainsFunc(pairs, refusesSecond) {
			add(f.derived())
		}
		add(f.drained())
	}
	return pairs
}

// admittedBy says what is at stake behind a question that a rival's act would flip.
func (f finder) admittedBy(q Question) (Pair, bool) {
	switch {
	case q.Relation == trace.Absent && q.Answer && f.fillsVacancy():
		pair := f.pair(Claim, &q.Test, "")
		pair.Spends, pair.Told = Work, f.t.Tells(q.Test, f.act)
		return pair, f.writesCheckedRow()
	case q.Relation == trace.Absent && q.Answer:
		return f.absentRow(q)
	case q.Relation == trace.Absent, q.needsRow() && EffectOf(f.act, f.check).Removes == Yes:
		return f.presentRow(q)
	case q.counts():
		return f.countedRows(q)
	case q.sought(f.act) != "":
		return f.soughtValue(q)
	case q.seeksOther(f.act):
		pair := f.pair(Bound, &q.Test, "")
		pair.OwnRows = true
		return pair, q.Strict && f.t.Tells(q.Test, f.act)
	case q.seeksOverlap(f.act):
		pair := f.pair(Absence, &q.Test, "")
		pair.OwnRows = true
		return pair, f.t.Tells(q.Test, f.act) // otherwise it only saves a row
	}
	return f.testedColumn(q)
}

// countedRows is a count or a sum that is held against a cap, or against a floor before a row leaves it.
func (f finder) countedRows(q Question) (Pair, bool) {
	pair := f.pair(Bound, &q.Test, "")
	pair.OwnRows = true
	isList := f.check.Aggregate == "" && !f.check.Counts
	if f.act.Verb == state.Insert {
		// A list's length is also compared to split it into batches, and to tell none, one and several apart.
		return pair, !isList || (q.isCap() && (q.Strict || f.t.Tells(q.Test, f.act)) && !f.insertsAnyway(q))
	}
	// Rows leave a list all the time. That is a limit only if the caller is refused at it, and some row must remain.
	floor, isFloor := q.otherSide().Constant()
	isEmptiness := floor == "0"
	keepsSome := !isList || ((q.Strict || q.Relation == trace.Equal) && isFloor && !isEmptiness)
	mayCountOthers := f.check.Partial // the row that leaves need not meet the part of the filter that is out of sight
	return pair, !mayCountOthers && keepsSome && f.t.Tells(q.Test, f.act)
}

// insertsAnyway reports whether the other answer leads to an insert too, as where a batch is written once it is full.
func (f finder) insertsAnyway(q Question) bool {
	return slices.ContainsFunc(f.t.After(f.check), func(other *trace.Event) bool {
		needsOther := func(test trace.Test) bool { return test.Variable == q.Variable && test.IfTrue != q.Answer }
		return other.Verb == state.Insert && slices.ContainsFunc(f.t.Tests(f.check, other), needsOther)
	})
}

// evicting is a count that is held against a cap, where old rows are deleted to make room for the new one.
func (f finder) evicting() (Pair, bool) {
	if f.act.Verb != state.Insert || !f.check.Tested() {
		return Pair{}, false
	}
	for _, eviction := range f.t.Before(f.act) {
		if eviction.Verb != state.Delete || eviction.Index < f.check.Index {
			continue
		}
		for _, test := range f.t.Tests(f.check, eviction) {
			test.IfTrue, test.IfFalse = test.IfFalse, test.IfTrue // what admits the act with no eviction
			if q, decides := admitting(test); decides && q.Strict && q.counts() && q.isCap() && q.FlippedBy(f.act) {
				pair := f.pair(Bound, &q.Test, "")
				pair.Eviction, pair.OwnRows = eviction, true
				return pair, true
			}
		}
	}
	return Pair{}, false
}

// inStatement is a subquery of the write itself, which holds nothing unless it locks:
//
//	INSERT ... SELECT ... WHERE NOT EXISTS (...)
//	UPDATE jobs SET state = 'running' WHERE id = (SELECT id FROM jobs WHERE state = 'waiting') RETURNING id
func (f finder) inStatement() (Pair, bool) {
	effect := EffectOf(f.act, f.check)
	switch {
	case f.act.Verb == state.Insert && effect.Adds != Yes: // the subquery would not find the new row
	case f.act.Verb == state.Insert && f.check.Aggregate == "max":
		column := schema.Canon(f.check.Outputs[0].Column)
		set, written := f.act.Set(column)
		return f.sequence(set), written
	case f.act.Verb == state.Insert && f.check.Aggregate != "":
		pair := f.pair(Bound, nil, "")
		pair.OwnRows = true
		return pair, true
	case f.act.Verb == state.Insert:
		pair, ok := f.absentRow(Question{Test: trace.Test{Strict: true}})
		pair.Test = nil
		return pair, ok && f.check.Negated // where it must find a row, the insert is not the first
	case f.act.Verb == state.Set && effect.Removes != No:
		pair := f.pair(Claim, nil, "")
		pair.Counts = true
		return pair, len(f.act.Outputs) > 0 // its caller takes the rows for its own
	}
	return Pair{}, false
}
