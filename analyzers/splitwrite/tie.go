package splitwrite

import (
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// tie is a way in which a value shows that two writes belong together. Two writes in a row are no evidence.
type tie struct {
	holds func(pair) bool
	// outcome says what is wrong once the second write has failed.
	outcome string
	damage  finding.Damage
}

var ties = []tie{
	{pair.addsChild, "the new row stays without it", finding.Orphan},
	{pair.completesRow, "the new row stays unfinished", finding.Orphan},
	{pair.movesAmount, "the amount is booked on one side only", finding.Orphan},
	{pair.booksTransition, "the row keeps its new state, so a retry passes it over", finding.Orphan},
	{pair.paysBeforeTransition, "the row keeps its old state, so a retry books the amount again", finding.UsedTwice},
	{pair.movesMark, "no row has the mark", finding.Orphan},
	{pair.cascades, "the record stays half deleted", finding.Orphan},
}

func (w pair) findTie() *tie {
	if i := slices.IndexFunc(ties, func(t tie) bool { return t.holds(w) }); i >= 0 {
		return &ties[i]
	}
	return nil
}

// addsChild reports whether the second write inserts a row that refers to the one which the first inserted.
//
//	INSERT INTO polls ... RETURNING id
//	INSERT INTO choices (poll_id, ...) VALUES (id, ...)
func (w pair) addsChild() bool {
	parent, child := w.first, w.second
	// An upsert finds or creates its row. [findorcreate]
	if parent.Verb != state.Insert || child.Verb != state.Insert || parent.Upsert {
		return false
	}
	return slices.ContainsFunc(child.Sets, func(reference trace.Assignment) bool {
		if child.IsPrimary(reference.Column) && keyOf(child) != nil { // in one table that is the same row, saved again [resaved]
			return child.Resource != parent.Resource && (reference.Value.MayCopy(parent) || w.sharesKey())
		}
		return reference.Value.MayCopy(parent) || sameVariable(keyOf(parent), reference.Value)
	})
}

// completesRow reports whether the second write gives the new row a value that is made from its generated key. [ownkey]
//
//	INSERT INTO folders ... RETURNING id
//	UPDATE folders SET path = parent || '/' || id WHERE id = id
func (w pair) completesRow() bool {
	insert, update := w.first, w.second
	if insert.Verb != state.Insert || insert.Upsert || update.Verb != state.Set || update.Resource != insert.Resource {
		return false
	}
	return keyOf(update).MayCopy(insert) && slices.ContainsFunc(update.Sets, func(set trace.Assignment) bool {
		return !update.Whole && !update.IsPrimary(set.Column) && set.Value.From(insert)
	})
}

// sharesKey reports whether two new rows are given one primary key, as two halves of one record are. [sharedkey]
// Keys that are generated alike are still two keys.
func (w pair) sharesKey() bool {
	a, b := keyOf(w.first), keyOf(w.second)
	return sameVariable(a, b) && !a.IsZero() && !w.second.Upsert && (a == b || a.Source&trace.FromChance == 0)
}

// movesAmount reports whether one amount moves a balance in one write, and in the other moves a second balance or
// goes into a new row. A constant ties nothing, since every counter moves by one. [counters]
//
//	UPDATE tanks SET litres = litres - n WHERE code = from
//	UPDATE tanks SET litres = litres + n WHERE code = to
func (w pair) movesAmount() bool {
	for _, a := range w.first.Sets {
		for _, b := range w.second.Sets {
			x, firstMoves := amountIn(w.first, a)
			y, secondMoves := amountIn(w.second, b)
			if !sameVariable(x, y) {
				continue
			}
			transfer := firstMoves && secondMoves && !sameRow(w.first, w.second)
			entry := (firstMoves && w.second.Verb == state.Insert) || (secondMoves && w.first.Verb == state.Insert)
			if transfer || entry {
				return true
			}
		}
	}
	return false
}

// amountIn gives the size of what an assignment stores. If it moves the column by an amount, in SQL or by
// adding to what was read, it gives that amount. [copiedamount]
func amountIn(write *trace.Event, set trace.Assignment) (amount *trace.Term, moves bool) {
	base, change, isSum := set.Value.Sum()
	if origin, copies := base.Copies(); copies && origin.Event.Resource == write.Resource && origin.Column == set.Column {
		return change, write.Verb == state.Set
	}
	if isSum && base.IsZero() { // a negation
		return change, set.Sign != 0
	}
	return set.Value, set.Sign != 0
}

// booksTransition reports whether the first write takes a row out of the state that admitted it, and the second
// inserts a row for it or moves a balance by one of its columns.
//
//	UPDATE bills SET state = 'paid' WHERE id = bill AND state = 'open'
//	INSERT INTO credits (bill_id, ...) VALUES (bill, ...)
func (w pair) booksTransition() bool {
	if !isTransition(w.t, w.first) {
		return false
	}
	refers := func(set trace.Assignment) bool {
		return set.Value.MayCopy(w.first) || sameVariable(keyOf(w.first), set.Value)
	}
	return (w.second.Verb == state.Insert && slices.ContainsFunc(w.second.Sets, refers)) || paysFor(w.second, w.first)
}

// paysBeforeTransition is the other order: a balance is moved by a column of a row, which is then marked as done.
func (w pair) paysBeforeTransition() bool {
	return paysFor(w.first, w.second) && isTransition(w.t, w.second)
}

// movesMark reports whether the first write takes a mark from a group of rows, and the second gives it to one row. [movedmark]
//
//	UPDATE addresses SET preferred = false WHERE user_id = user
//	UPDATE addresses SET preferred = true WHERE id = address
func (w pair) movesMark() bool {
	all, one := w.first, w.second
	if all.Verb != state.Set || one.Verb != state.Set || all.Resource != one.Resource || keyOf(all) != nil || keyOf(one) == nil {
		return false
	}
	return slices.ContainsFunc(all.Sets, func(cleared trace.Assignment) bool {
		given, _ := one.Set(cleared.Column)
		return cleared.Value.IsConstant() && given.Value.IsConstant() && trace.Differ(cleared.Value, given.Value)
	})
}

// cascades reports whether one write deletes a row by its key, and the other the rows that refer to that key. [deletedtwice]
//
//	DELETE FROM users WHERE id = user
//	DELETE FROM tokens WHERE user_id = user
func (w pair) cascades() bool {
	refersTo := func(children, parent *trace.Event) bool {
		return slices.ContainsFunc(children.Where, func(p trace.Predicate) bool { return p.Op == "=" && sameVariable(keyOf(parent), p.Value) })
	}
	if w.first.Verb != state.Delete || w.second.Verb != state.Delete || sameRow(w.first, w.second) {
		return false
	}
	return refersTo(w.first, w.second) || refersTo(w.second, w.first)
}

// isTransition reports whether a write sets a constant in a column whose old value let it happen, by its own
// filter or by that of a read, or by a test of what was read. [plainupdate]
func isTransition(t *trace.Trace, write *trace.Event) bool {
	admittedBy := func(set trace.Assignment) bool {
		if _, constant := set.Value.Constant(); !constant || set.Relative {
			return false
		}
		examines := func(test trace.Test) bool { return slices.Contains(test.Columns(), set.Column) }
		return write.Filters(set.Column) || slices.ContainsFunc(t.Before(write), func(read *trace.Event) bool {
			if read.Kind != trace.Read {
				return false
			}
			return (read.Filters(set.Column) && keyOf(write).From(read)) || slices.ContainsFunc(t.Tests(read, write), examines)
		})
	}
	return write.Verb == state.Set && slices.ContainsFunc(write.Sets, admittedBy)
}

// paysFor reports whether payment moves a balance by a column of the row that update changes. [nomove]
func paysFor(payment, update *trace.Event) bool {
	return !sameRow(payment, update) && slices.ContainsFunc(payment.Sets, func(set trace.Assignment) bool {
		amount, moves := amountIn(payment, set)
		origin, copies := amount.Copies()
		if !moves || !copies || origin.Event.Resource != update.Resource {
			return false
		}
		return keyOf(update).From(origin.Event) || sameRow(origin.Event, update)
	})
}

// keyOf is the primary key of the one row that a write is about, or nil.
func keyOf(write *trace.Event) *trace.Term {
	if write.Schema != nil && len(write.Schema.PrimaryKey()) > 1 {
		return nil
	}
	for _, p := range write.Where {
		if p.Op == "=" && write.IsPrimary(p.Column) {
			return p.Value
		}
	}
	for _, set := range write.Sets {
		if write.Verb == state.Insert && write.IsPrimary(set.Column) {
			return set.Value
		}
	}
	return nil
}

// sameVariable reports whether a and b are one value, other than a constant.
func sameVariable(a, b *trace.Term) bool {
	_, constant := a.Constant()
	return a != nil && !constant && trace.Same(a, b)
}

// sameRow reports whether two statements on one table pick their rows by one value. [samerow]
func sameRow(a, b *trace.Event) bool {
	if a.Resource != b.Resource || len(a.Where) == 0 || len(b.Where) == 0 {
		return false
	}
	return a.Where[0].Column == b.Where[0].Column && trace.Same(a.Where[0].Value, b.Where[0].Value)
}
