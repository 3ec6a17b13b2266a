package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Two who move a row from one state to the same other state may do no harm. But where they take different ways out of it,
// the one who has tested too early undoes the other's transition:
//
//	if order.State == Unpaid { set State = Expired }      meanwhile: set State = Paid

// LeavesState reports whether the pair finds a column to be one constant, and sets it to another.
func (p Pair) LeavesState() bool {
	if p.Shape != Claim || p.Test == nil || p.Act.Verb != state.Set || p.Act.Resource.Store != state.Table {
		return false
	}
	set, _ := p.Act.Set(schema.Canon(p.Column))
	return p.Test.Strict && set.Value.IsConstant() && p.stateFound() != nil
}

// IsOtherState reports whether a rival's assignment is of a third state, neither the one that the pair finds nor the one that it sets.
func (p Pair) IsOtherState(rival trace.Assignment) bool {
	set, _ := p.Act.Set(schema.Canon(p.Column))
	theirs, known := constant(rival.Value)
	found, _ := constant(p.stateFound())
	ours, _ := constant(set.Value)
	return known && !rival.Relative && theirs != found && theirs != ours
}

// LeavesAnother reports whether a rival's write is made only to rows in another state than the one that the pair finds.
// t is the rival's trace.
func (p Pair) LeavesAnother(t *trace.Trace, rival *trace.Event) bool {
	found, _ := constant(p.stateFound())
	excludes := func(test trace.Test) bool {
		compared, known := constant(test.Y)
		origin, copies := test.X.Copies()
		isOfState := copies && origin.Column == schema.Canon(p.Column)
		return test.Strict && test.Relation == trace.Equal && known && isOfState && test.IfTrue != (compared == found)
	}
	read := keyedBy(rival)
	return read != nil && read.Index >= 0 && slices.ContainsFunc(t.Tests(read, rival), excludes)
}

// stateFound is the constant that the test or the check's filter demands of the pair's column, or nil.
func (p Pair) stateFound() *trace.Term {
	if p.Test.Relation == trace.Equal && p.Test.IfTrue && p.Test.Y.IsConstant() {
		return p.Test.Y
	}
	for _, by := range p.Check.Where {
		if by.Column == schema.Canon(p.Column) && by.Op == "=" && by.Value.IsConstant() {
			return by.Value
		}
	}
	return nil
}
