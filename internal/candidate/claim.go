package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/trace"
)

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
		case !copies && !isOfText: // what unknown code makes of the new value is not known
		case decides && q.FlippedBy(f.act):
			admitted = f.t.And(admitted, f.t.Answering(test, !q.Answer))
		case origin.Column == column && test.Relation == trace.Equal && test.Y.IsConstant():
			admitted = f.t.And(admitted, f.t.Answering(test, false))
		}
	}
	return admitted
}
