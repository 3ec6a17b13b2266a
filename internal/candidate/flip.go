package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Question is a test of an operation's result, with the answer that it has when the actor runs alone.
type Question struct {
	trace.Test
	Answer bool
	// column is the one that a rival changes, if that is known. Others of the row may be compared with it, as in used < quota.
	column string
}

// about is the question as one about a column.
func (q Question) about(column string) Question {
	q.column = column
	return q
}

// slope is +1 if a side of the comparison rises with what a rival changes, -1 if it falls, and 0 if it stays.
func (q Question) slope(side *trace.Term) int {
	if q.column == "" {
		return side.Slope(q.Read)
	}
	return side.SlopeOf(trace.Origin{Event: q.Read, Column: q.column})
}

// sides gives the side of the comparison that a rival can change, and the one with which it is compared.
func (q Question) sides() (own, other *trace.Term) {
	if q.slope(q.X) == 0 {
		return q.Y, q.X
	}
	return q.X, q.Y
}

// admitting is the question of a test, with the answer that lets the act happen. It reports false if either may.
func admitting(test trace.Test) (Question, bool) {
	return Question{Test: test, Answer: test.IfTrue}, test.IfTrue != test.IfFalse
}

// FlippedBy reports whether a rival's write gives the question the other answer. The state is taken to be at the test's
// edge: the count is one short of the limit, the balance covers one withdrawal, the row that is found is the last.
func (q Question) FlippedBy(write *trace.Event) bool {
	effect := EffectOf(write, q.Read)
	switch {
	case !effect.Any():
		return false
	case q.Relation == trace.Absent && q.Answer:
		return effect.Adds == Yes
	case q.Relation == trace.Absent:
		return effect.Removes == Yes || (q.Read.Resource.Store == state.Keys && write.Verb == state.Add && write.Sign < 0)
	case q.Read.Resource.Store == state.Keys && write.Query != nil && !slices.Contains(q.Columns(), ""):
		return q.flippingColumn(write) != "" // a field of a hash, or of an encoded record
	case q.Read.Resource.Store == state.Keys && q.skipsField(write):
		return false
	case q.Read.Resource.Store == state.Keys:
		return q.flippedByValue(trace.Assignment{Value: write.Value, Sign: write.Sign, Relative: write.Verb == state.Add}, write, effect)
	case q.needsRow() && effect.Removes == Yes:
		return true
	case q.counts():
		return q.flippedByRows(effect) || q.drawnOnBy(write, effect)
	}
	return q.flippingColumn(write) != "" || q.sought(write) != "" || q.seeksOverlap(write) || q.seeksOther(write)
}

// skipsField reports whether the question is about other fields of a hash than the one that is written.
func (q Question) skipsField(write *trace.Event) bool {
	field, isNamed := write.Part.Constant()
	columns := q.Columns()
	return isNamed && len(columns) > 0 && !slices.Contains(columns, "") && !slices.Contains(columns, schema.Canon(field))
}

// Outrun reports whether a question about the number that a relative write returns gets the other answer after a rival's like it.
func (q Question) Outrun(write *trace.Event) bool {
	asksNumber := q.Relation != trace.Absent || q.Read.Resource.Store == state.Keys
	return write.Kind == trace.Write && write.Resource == q.Read.Resource && write.Moves() && q.Read.Moves() && asksNumber
}

// needsRow reports whether the question stands in for a test that the row was found: a record that is left empty would not pass it.
func (q Question) needsRow() bool {
	seesMiss := q.Read.MissIsError || q.Read.Missing != cond.False // then that question is the test
	if q.Read.Many || seesMiss || q.Relation != trace.Equal || !q.isDirect() {
		return false
	}
	return q.Strict && q.Answer != q.otherSide().IsZero() && !q.counts()
}

// counts reports whether the question is about how many rows there are, or about their sum.
func (q Question) counts() bool {
	aggregated := q.Read.Aggregate != "" || q.Read.Counts || q.X.HasLength() || q.Y.HasLength()
	return q.Read.Aggregate == "sum" || (aggregated && slices.Contains(q.Columns(), ""))
}

// isCap reports whether a list's length is compared with what may be a limit, and not to tell none, one and several apart.
func (q Question) isCap() bool {
	other := q.otherSide()
	bound, _ := other.Constant()
	return other != nil && bound != "0" && bound != "1" && !other.IsLength()
}

// flippedByRows reports whether one row more, or one fewer, takes a count past its bound.
func (q Question) flippedByRows(effect Effect) bool {
	if q.Relation == trace.Equal {
		return !q.Answer && (effect.Adds == Yes || effect.Removes == Yes) // it refuses at exactly the bound, from either side
	}
	return (q.direction() > 0 && effect.Adds == Yes) || (q.direction() < 0 && effect.Removes == Yes)
}

// drawnOnBy reports whether a sum must cover an amount, and a new row takes that amount out of it, as in a ledger.
func (q Question) drawnOnBy(write *trace.Event, effect Effect) bool {
	isSum := q.Read.Aggregate == "sum" || (q.Read.Many && len(q.Columns()) > 1) // in SQL, or over the rows
	if !isSum || q.direction() >= 0 || effect.Adds != Yes {
		return false
	}
	return slices.ContainsFunc(write.Sets, func(set trace.Assignment) bool {
		isAmount := !q.otherSide().IsConstant() && set.Value.Holds(q.otherSide())
		return set.Value.IsNegated() || isAmount
	})
}

// flippingColumn names a column that the question looks at, and to which the write gives a value with the other answer.
func (q Question) flippingColumn(write *trace.Event) string {
	effect := EffectOf(write, q.Read)
	for _, column := range q.Columns() {
		set, ok := write.Set(column)
		if !ok || keeps(write, set, q) || write.IsPrimary(column) {
			continue
		}
		q := q.about(column)
		if write.Verb == state.Insert { // it must beat the best row so far
			if effect.Adds == Yes && q.direction() > 0 && q.otherSide().Holds(set.Value) {
				return column
			}
		} else if q.flippedByValue(set, write, effect) {
			return column
		}
	}
	return ""
}

// keeps reports whether a write may well store the very value that the question has looked at.
func keeps(write *trace.Event, set trace.Assignment, q Question) bool {
	_, copies := set.Value.Copies()
	isTested := copies && set.Value.From(q.Read) && (trace.Same(q.X, set.Value) || trace.Same(q.Y, set.Value))
	return write.Carries(set) || write.MayCarry(set) || isTested
}

// flippedByValue reports whether the value that a write assigns is known to get the other answer.
func (q Question) flippedByValue(set trace.Assignment, write *trace.Event, effect Effect) bool {
	toward, other := q.direction(), q.otherSide()
	switch {
	case write.Resource.Store == state.Keys && effect.Removes == Yes:
		return q.Relation == trace.Equal && (q.Answer != other.IsZero())
	case write.Verb == state.Insert:
		return toward > 0 && q.Read.Counts
	case set.Sign != 0:
		return toward == set.Sign || (set.Sign < 0 && q.Relation == trace.Equal && !q.Answer && other.IsZero())
	case set.Relative:
		return false // it moves in no known direction
	case toward != 0: // a number that is worked out from the old one, a new maximum, or a deadline that is moved on
		mayFall := len(set.Value.Origins()) > 0 || (set.Value != nil && set.Value.Source&trace.FromInput != 0) // unlike the time
		return !set.Value.IsConstant() && (toward > 0 || mayFall)
	case q.Relation != trace.Equal:
		return false
	}
	compared, comparedKnown := constant(other)
	stored, storedKnown := constant(set.Value)
	switch {
	case !q.isDirect(): // a table or a function says whether the old state may be left for the new one
		own, _ := q.sides()
		return (!storedKnown || !set.Value.IsZero()) && len(set.Value.Origins()) == 0 && own.Holds(set.Value)
	case q.skipsIfSet(set):
		return true
	case !comparedKnown: // a token is matched, and then blanked or replaced
		return q.Answer && !related(other, set.Value) && (storedKnown || !revisesOwn(set))
	case !storedKnown && len(constantsIn(set.Value)) > 1: // one of several states is stored
		return slices.Contains(constantsIn(set.Value), compared) != q.Answer
	case !storedKnown && other.IsZero(): // an empty place is filled
		_, copies := set.Value.Copies()
		return q.Answer && (!copies || !set.Value.Varies())
	case !storedKnown: // a state is left for one that the code has told apart from others
		return q.Answer && (len(set.RuledOut) > 0 || !q.Strict) && len(set.Value.Origins()) == 0
	}
	return (compared == stored) != q.Answer
}

// skipsIfSet reports whether the question only asks if the column has the requested value already.
func (q Question) skipsIfSet(set trace.Assignment) bool {
	return q.Relation == trace.Equal && !q.Answer && !q.Read.Many && !set.Value.IsConstant() && trace.Same(q.otherSide(), set.Value)
}

// isDirect reports whether the question compares the very value that was read, and not what unknown code makes of it.
func (q Question) isDirect() bool {
	side, _ := q.sides()
	_, copies := side.Copies()
	return copies || side.IsLength()
}

// sought names the column in which the code looks through a list of rows for a value, finds none, and then writes that value.
func (q Question) sought(write *trace.Event) string {
	if !q.Read.Many || q.Relation != trace.Equal || write.Verb == state.Delete {
		return ""
	}
	if write.Verb == state.Insert && EffectOf(write, q.Read).Adds != Yes {
		return ""
	}
	for _, origin := range slices.Concat(q.X.Origins(), q.Y.Origins()) {
		column := origin.Column
		set, ok := write.Set(column)
		isNew := !set.Value.IsConstant() && !set.Value.From(q.Read) // many rows may share a constant, or what one already has
		if !ok || origin.Event != q.Read || !isNew {
			continue
		}
		// Either each row's column is compared with it, or a helper such as slices.Contains is given both.
		if (!q.Answer && related(q.otherSide(), set.Value)) || (q.Answer && q.otherSide().IsZero() && q.X.SharesWith(set.Value)) {
			return column
		}
	}
	return ""
}

// seeksOverlap reports whether the code holds a bound of each listed row against the other bound of the row that it then inserts.
//
//	for _, b := range bookings { if from.Before(b.End) && to.After(b.Start) { return errTaken } }
func (q Question) seeksOverlap(write *trace.Event) bool {
	if !q.Read.Many || q.Relation != trace.Less || write.Verb != state.Insert || EffectOf(write, q.Read).Adds != Yes {
		return false
	}
	own, other := q.sides()
	listed, copies := own.Copies()
	_, stores := write.Set(listed.Column)
	return copies && stores && !other.IsConstant() && slices.ContainsFunc(write.Sets, func(set trace.Assignment) bool {
		return set.Column != listed.Column && trace.Same(set.Value, other)
	})
}

// seeksOther reports whether the code looks through a list for another row than the one that it then deletes.
//
//	for _, m := range admins { if m.UserID != leaving { return true } }
func (q Question) seeksOther(write *trace.Event) bool {
	if !q.Read.Many || q.Relation != trace.Equal || q.Answer || write.Verb != state.Delete {
		return false
	}
	own, other := q.sides()
	listed, copies := own.Copies()
	return copies && !other.IsConstant() && slices.ContainsFunc(write.Where, func(p trace.Predicate) bool {
		return p.Column == listed.Column && p.Op == "=" && trace.Same(p.Value, other) && !other.From(q.Read)
	})
}

// direction is +1 if the answer holds while the read's value is low, -1 while it is high, and 0 if that is unclear.
func (q Question) direction() int {
	if q.Relation != trace.Less {
		return 0
	}
	sign := q.slope(q.X) - q.slope(q.Y)
	if !q.Answer {
		sign = -sign
	}
	return max(-1, min(1, sign))
}

// otherSide is what the question compares the read's value with.
func (q Question) otherSide() *trace.Term {
	_, other := q.sides()
	return other
}
