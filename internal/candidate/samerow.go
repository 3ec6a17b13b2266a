package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/trace"
)

// A test of one row says nothing of a write to another. These tell which row a statement picks, and by what.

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
