package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A claim is a check that finds something free, before an act that marks it or uses it up.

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

// workedOff is a list of rows for each of which lasting work is done, before one write takes them all off that list.
//
//	for _, m := range pending { send(m) }; UPDATE outbox SET sent = true WHERE id IN (...)
func (f finder) workedOff() (Pair, bool) {
	byListedKey := slices.ContainsFunc(f.act.Where, func(p trace.Predicate) bool { return p.Op == "in" && p.Value.From(f.check) })
	if !f.check.Many || !byListedKey || EffectOf(f.act, f.check).Removes != Yes {
		return Pair{}, false
	}
	for _, work := range f.t.Events[f.check.Index:f.act.Index] {
		if work.Kind != trace.Outside || !work.Lasts() || work.Loop == f.act.Loop || !f.t.Together(work, f.act) {
			continue
		}
		for _, test := range f.t.Tests(f.check, work) {
			if test.Relation == trace.Absent && test.Strict && test.IfFalse {
				pair := f.pair(Claim, &test, "")
				pair.Spends, pair.Admitted = Work, work
				return pair, true
			}
		}
	}
	return Pair{}, false
}

// fillsVacancy reports whether the check looks for rows that are taken, and the act takes them.
//
//	SELECT count(*) FROM seats WHERE code IN (?) AND holder IS NOT NULL; UPDATE seats SET holder = ?
func (f finder) fillsVacancy() bool {
	return f.act.Verb == state.Set && slices.ContainsFunc(f.check.Where, func(p trace.Predicate) bool {
		set, written := f.act.Set(p.Column)
		return written && p.Op == "notnull" && satisfies(set, p) == Yes
	})
}

func leavesOut(p trace.Predicate) bool { return p.Op == "!=" || p.Op == "notin" }

// isChosen reports whether a value may be the caller's choice, and not one that the program makes up.
func isChosen(v *trace.Term) bool {
	isUntold := v != nil && v.Op == trace.OpUnknown && len(v.Args) == 0 && v.Text == ""
	return v == nil || v.Stored || len(v.Origins()) > 0 || v.Source&(trace.FromInput|trace.FromGuess) != 0 || isUntold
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
	// A test that an empty column also passes is as good as strict, since the act fills that.
	refusesNext := func() bool { return tells && (q.Strict || f.admittedAfterRival(column) == cond.False) }
	switch _, compared := q.otherSide().Constant(); {
	case set.Sign != 0, revises && q.Relation == trace.Less && set.Value.Type.Kind == flow.Number:
		return f.pair(Bound, &q.Test, set.Name), true
	case revises:
		return Pair{}, false // that is a lost update, which derived finds
	case f.isGate(q):
		return Pair{}, false
	case q.Relation == trace.Less && q.direction() > 0 && trace.Same(q.otherSide(), set.Value) && set.Value.Source&trace.FromInput != 0:
		return f.pair(Bound, &q.Test, set.Name), refusesNext() // a bid that must beat the last
	case q.skipsIfSet(set): // to set it twice does no harm, unless an amount moves with each change
		pair.Spends = Amounts
	case q.Relation == trace.Less: // a deadline
		pair.Spends, pair.Told = Work, q.direction() > 0 && refusesNext()
	case set.Value.IsZero() && compared && set.Value.IsText(): // what is there is cleared, as by a delete
		pair.Spends = Amounts
	case !q.Strict && !tells && (!compared || !set.Value.IsConstant()):
		return Pair{}, false // it is one of several ways to the write, and neither refuses anybody nor leaves a state
	default:
		pair.Spends, pair.Told = Work, tells || f.handsOut(set.Value)
	}
	return pair, true
}

// handsOut reports whether the caller is given the very value that was stored, which no other caller would get.
func (f finder) handsOut(v *trace.Term) bool {
	fetched := slices.ContainsFunc(f.t.Events[f.check.Index:f.act.Index], func(e *trace.Event) bool { return e.Kind == trace.Outside })
	isMemo := v.From(f.check) && v.Source == 0 // both make the same from the same row
	return !v.IsConstant() && !isMemo && (v.IsFresh() || !fetched) && trace.Common(f.check, f.act).Result.Holds(v)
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

// turnsAway reports whether a claim is known to refuse the next caller. Its test may not say so alone, as where a lease is free
// if it has no holder or is past its time. Then it takes all that the act changes. Where a way is still left open, as by a setting,
// it takes a mark of the program's own, since any other value may pass as well as the old one:
//
//	if row.Secret != "" && !decrypts(row.Secret) { return errCorrupt }; set Secret = request.Secret
func (f finder) turnsAway(claim Pair) bool {
	if claim.Test.Strict || claim.Column == "" {
		return true
	}
	set, _ := f.act.Set(schema.Canon(claim.Column))
	isMark := set.Value.IsConstant() || set.Value.IsClock() || set.Value.IsFresh() || isState(set)
	return isMark || f.admittedAfterRival(set.Column) == cond.False
}

// isState reports whether a written value is one of an enumeration: a number that no row gave, or a text that the code has told from others.
func isState(set trace.Assignment) bool {
	isCode := set.Value.IsNumber() && len(set.Value.Origins()) == 0
	return isCode || slices.ContainsFunc(set.RuledOut, func(text string) bool { return text != "" })
}

// admittedAfterRival holds where the act still happens once a rival has made it, and has left none of the states that column is tested for.
func (f finder) admittedAfterRival(column string) cond.Cond {
	admitted := f.t.Succeeding(f.t.And(f.act.Path, f.check.Guard))
	for _, test := range f.t.Tests(f.check, f.act) {
		q, decides := admitting(test)
		own, _ := q.sides()
		origin, copies := own.Copies()
		switch isOfText := own.IsLength() && q.otherSide().IsZero(); {
		case !copies && !isOfText && test.Relation != trace.Less: // what unknown code makes of the new value is not known
		case decides && q.FlippedBy(f.act):
			admitted = f.t.And(admitted, f.t.Answering(test, !q.Answer))
		case origin.Column == column && test.Relation == trace.Equal && test.Y.IsConstant():
			admitted = f.t.And(admitted, f.t.Answering(test, false))
		}
	}
	return admitted
}

// isGate reports whether middleware asks q for a handler. A credential that every request shows is not used up by one that changes it.
func (f finder) isGate(q Question) bool {
	return f.t.Atoms[q.Variable].Gates && !f.act.Call.Middleware
}
