package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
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
		if ok && !slices.ContainsFunc(pairs, func(other Pair) bool { return other.Shape == pair.Shape }) {
			pairs = append(pairs, pair)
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
		}
	}
	add(f.evicting())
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
	case q.Relation == trace.Absent && q.Answer:
		return f.absentRow(q)
	case q.Relation == trace.Absent, q.needsRow() && EffectOf(f.act, f.check).Removes == Yes:
		return f.presentRow(q)
	case q.counts():
		return f.countedRows(q)
	case q.sought(f.act) != "":
		return f.soughtValue(q)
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
	keepsSome := !isList || (q.Strict && isFloor && !isEmptiness)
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

// presentRow is a row that is found, before a write after which it would not be.
func (f finder) presentRow(q Question) (Pair, bool) {
	if f.check.Aggregate == "count" && slices.ContainsFunc(f.check.Where, leavesOut) {
		return f.countedRows(q) // some other row must remain
	}
	if !f.writesCheckedRow() {
		return Pair{}, false
	}
	pair := f.pair(Claim, &q.Test, "")
	call := trace.Common(f.check, f.act)
	result := f.t.Under(call.Result, f.t.Succeeding(f.act.Guard))
	if f.act.Verb == state.Delete {
		// Whoever deletes a row by its id has done no harm if another was first, unless an amount moves with it.
		if pair.Spends = Amounts; f.findsByCredential() {
			pair.Spends, pair.Told = Writes, call.HandsBack(f.check) && call.Distance(f.act) <= 1
		}
		return pair, !f.check.Many || q.Strict // a list that may as well be empty is no test
	}
	for _, p := range f.check.Where {
		set, ok := f.act.Set(p.Column)
		isKept := !ok || f.act.Carries(set) || f.act.MayCarry(set) || f.act.IsPrimary(p.Column)
		if isKept || falsifies(set, p) != Yes {
			continue // the row still meets this condition
		}
		if pair.Column = set.Name; set.Sign != 0 {
			return f.pair(Bound, &q.Test, set.Name), true
		}
		if isVariable(p) && isChosen(set.Value) {
			continue // a rename, which a second caller may just as well make later
		}
		// The caller may be handed the row as its own, as a worker is its job, or told that its credential was good.
		handed := (result.From(f.check) && !f.check.Many) || (f.check.Many && result.HoldsRows(f.check))
		pair.Spends, pair.Told = Work, (handed && !f.findsByID()) || (f.findsByCredential() && f.t.Tells(q.Test, f.act))
		return pair, true
	}
	return Pair{}, false
}

func leavesOut(p trace.Predicate) bool { return p.Op == "!=" || p.Op == "notin" }

// isChosen reports whether a value may be the caller's choice, and not one that the program makes up.
func isChosen(v *trace.Term) bool {
	isUntold := v != nil && v.Op == trace.OpUnknown && len(v.Args) == 0 && v.Text == ""
	return v == nil || v.Stored || len(v.Origins()) > 0 || v.Source&(trace.FromInput|trace.FromGuess) != 0 || isUntold
}

func (f finder) findsByID() bool { return picksByID(f.check) }

// picksByID reports whether a statement is given its row's primary key.
func picksByID(e *trace.Event) bool {
	return e.Query != nil && slices.ContainsFunc(e.Where, func(p trace.Predicate) bool { return p.Op == "=" && e.IsPrimary(p.Column) })
}

// findsByCredential reports whether one row is found by a text that the caller brings, such as a token, and not by ids.
func (f finder) findsByCredential() bool {
	return !f.check.Many && slices.ContainsFunc(f.check.Where, func(p trace.Predicate) bool {
		_, loaded := p.Value.Copies()
		return isVariable(p) && p.Column != "id" && !loaded && p.Value.IsText()
	})
}

// writesCheckedRow reports whether something ties the row that is written to the one that was read, and nothing sets them apart.
func (f finder) writesCheckedRow() bool {
	if f.picksByOtherInput() {
		return false
	}
	tied := len(f.act.Where) == 0
	for _, written := range f.act.Where {
		if written.Value.From(f.check) {
			return true
		}
		for _, read := range f.check.Where {
			if read.Column == written.Column && read.Op == "=" && isVariable(written) && isOtherKey(read.Value, written.Value) {
				return false
			}
		}
		tied = tied || f.check.Filters(written.Column)
	}
	return tied
}

// picksByOtherInput reports whether the act picks its row by an input that the check has not seen, and not by all that the check has.
// So does a handler behind a test of the caller's own record.
func (f finder) picksByOtherInput() bool {
	seen := identity(f.check)
	isOther := func(p trace.Predicate) bool {
		isInput := isVariable(p) && p.Value != nil && p.Value.Source == trace.FromInput && len(p.Value.Origins()) == 0
		return isInput && !slices.ContainsFunc(seen, func(v *trace.Term) bool { return !v.IsConstant() && !apart(v, p.Value) })
	}
	byLoadedKey := slices.ContainsFunc(f.act.Where, func(p trace.Predicate) bool { return f.act.IsPrimary(p.Column) && p.Value.From(f.check) })
	dropsPart := slices.ContainsFunc(f.check.Where, func(p trace.Predicate) bool { return isVariable(p) && !f.act.Filters(p.Column) })
	return dropsPart && !byLoadedKey && slices.ContainsFunc(f.act.Where, isOther)
}

// isOtherKey reports whether the key by which a row is written has nothing to do with the one by which a row was read.
// A program that reads one named row, and means to write that row, names it again.
func isOtherKey(read, written *trace.Term) bool {
	if read.IsConstant() {
		return read.IsText() && !written.Holds(read)
	}
	return apart(read, written)
}

// apart reports whether two keys have nothing in common, as a caller's own id and the one that it asks about.
func apart(a, b *trace.Term) bool {
	if a == nil || b == nil || (a.Source|b.Source)&trace.FromGuess != 0 || (a.Stored && b.Stored) {
		return false
	}
	return !dependsOn(a, b) && !dependsOn(b, a) && !a.SharesWith(b) && !b.SharesWith(a)
}

// testedColumn is a loaded column that is tested, and then changed.
func (f finder) testedColumn(q Question) (Pair, bool) {
	column := q.flippingColumn(f.act)
	set, _ := f.act.Set(column)
	if q = q.about(column); f.act.Verb == state.Insert {
		return f.pair(Bound, &q.Test, set.Name), true
	}
	if !f.writesCheckedRow() {
		return Pair{}, false
	}
	tells := f.t.Tells(q.Test, f.act)
	revises := set.Value.Revises(trace.Origin{Event: f.check, Column: column})
	pair := f.pair(Claim, &q.Test, set.Name)
	switch _, compared := q.otherSide().Constant(); {
	case set.Sign != 0, revises && q.Relation == trace.Less && set.Value.Type.Kind == flow.Number:
		return f.pair(Bound, &q.Test, set.Name), true
	case revises:
		return Pair{}, false // that is a lost update, which derived finds
	case f.isGate(q):
		return Pair{}, false
	case q.Relation == trace.Less && q.direction() > 0 && trace.Same(q.otherSide(), set.Value) && set.Value.Source&trace.FromInput != 0:
		return f.pair(Bound, &q.Test, set.Name), q.Strict && tells // a bid that must beat the last
	case q.skipsIfSet(set): // to set it twice does no harm, unless an amount moves with each change
		pair.Spends = Amounts
	case q.Relation == trace.Less: // a deadline
		pair.Spends, pair.Told = Work, q.Strict && tells && q.direction() > 0
	case set.Value.IsZero() && compared && set.Value.IsText(): // what is there is cleared, as by a delete
		pair.Spends = Amounts
	case !q.Strict && !tells && (!compared || !set.Value.IsConstant()):
		return Pair{}, false // it is one of several ways to the write, and neither refuses anybody nor leaves a state
	default:
		pair.Spends, pair.Told = Work, tells || f.handsOut(set.Value)
	}
	return pair, true
}

// isGate reports whether middleware asks q for a handler. A credential that every request shows is not used up by one that changes it.
func (f finder) isGate(q Question) bool {
	return f.t.Atoms[q.Variable].Gates && !f.act.Call.Middleware
}

// handsOut reports whether the caller is given the very value that was stored, which no other caller would get.
func (f finder) handsOut(v *trace.Term) bool {
	fetched := slices.ContainsFunc(f.t.Events[f.check.Index:f.act.Index], func(e *trace.Event) bool { return e.Kind == trace.Outside })
	return !v.IsConstant() && (v.IsFresh() || !fetched) && trace.Common(f.check, f.act).Result.Holds(v)
}

// drained is an amount that is taken because it is there, with no test. Two who have both seen it both take it.
//
//	pay(balance); UPDATE accounts SET balance = 0
//	UPDATE accounts SET balance = balance - min(balance as read, price)
func (f finder) drained() (Pair, bool) {
	if f.act.Verb != state.Set || f.check.Aggregate != "" {
		return Pair{}, false
	}
	for _, set := range f.act.Sets {
		amount := trace.Origin{Event: f.check, Column: set.Column}
		takesIt := set.Sign < 0 && slices.Contains(set.Value.Origins(), amount)
		clearsIt := !set.Relative && set.Value.IsZero() && !set.Value.IsText() && f.paysOut(amount)
		if (takesIt || clearsIt) && f.writesCheckedRow() {
			pair := f.pair(Claim, nil, set.Name)
			pair.Blind = true
			return pair, true
		}
	}
	return Pair{}, false
}

// paysOut reports whether a loaded number is added to another, or is put in a new row of another table.
func (f finder) paysOut(amount trace.Origin) bool {
	call := trace.Common(f.check, f.act)
	isAmount := func(set trace.Assignment) bool {
		origin, copies := set.Value.Copies()
		return copies && origin == amount && set.Value.IsNumber()
	}
	return slices.ContainsFunc(f.t.Events[f.check.Index:call.End], func(e *trace.Event) bool {
		isPayment := e.Kind == trace.Write && e.Query != nil && (e.Moves() || (e.Verb == state.Insert && e.Resource != f.act.Resource))
		return isPayment && slices.ContainsFunc(e.Sets, isAmount) && f.t.Together(e, f.act)
	})
}

// derived is a written value that is computed from the one read. It needs no branch.
func (f finder) derived() (Pair, bool) {
	for _, set := range f.act.Sets {
		for _, origin := range set.Value.Origins() {
			if origin.Event != f.check || set.Relative {
				continue
			}
			counted := f.check.Aggregate == "max" || (origin.Column == "" && set.Value.Revises(origin))
			successor := origin.Column == set.Column && set.Value.Increments(origin)
			revised := origin.Column == set.Column && (set.Value.Revises(origin) || f.buildsOn(set)) && f.check.Aggregate == ""
			switch {
			case f.act.Verb == state.Insert && (counted || (successor && !f.savesLoaded())) && f.extendsChecked():
				return f.sequence(set), true
			case f.act.Verb == state.Set && revised && f.writesCheckedRow():
				return f.pair(Revision, nil, set.Name), true
			case f.act.Verb == state.Set && successor && f.mayOvertake() && !f.repeats(set):
				return f.sequence(set), true
			}
		}
	}
	return Pair{}, false
}

// extendsChecked reports whether an insert adds one more to the rows that were read. An upsert may only meet its like.
func (f finder) extendsChecked() bool {
	return !f.act.Upsert && EffectOf(f.act, f.check).Adds == Yes
}

// mayOvertake reports whether the updated row can be the one that the check finds next. A row that is named by its id stays that row.
func (f finder) mayOvertake() bool {
	return !Disjoint(f.act, f.check) && !picksByID(f.check)
}

// buildsOn reports whether a write that singles out a column gives it what unknown code has made of its old value and of the
// request, as the next link of a chain is made.
func (f finder) buildsOn(set trace.Assignment) bool {
	_, copies := set.Value.Copies()
	isMade := set.Value.Op == trace.OpUnknown && set.Value.Source&trace.FromInput != 0 && !set.Value.IsFresh()
	return isMade && !copies && !f.act.Whole && len(f.act.Sets) <= trace.FewColumns && !f.act.Filters(set.Column)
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
	next := f.t.Events[min(f.act.Index+1, len(f.t.Events)-1)]
	return next.Instr == f.act.Instr && next.Verb == state.Set && next.Call == f.act.Call
}

func (f finder) sequence(set trace.Assignment) Pair {
	pair := f.pair(Sequence, nil, set.Name)
	pair.Key, pair.OwnRows = f.keyWith(set.Name), true
	return pair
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
