package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
)

// Despite runs ask with a wider sense of Succeeding: the failures without which e cannot happen do happen, and no others.
// Some errors are part of the ordinary path, as the "not found" of a look-up before a create is.
func (t *Trace) Despite(e *Event, ask func()) {
	if t.Succeeding(e.Guard) != cond.False {
		ask()
		return
	}
	needed := t.Needs(e.Guard, func(v cond.Var) bool { return t.Atoms[v].Relation == Failure })
	defer func(usual *cond.Rewriter) { t.succeeds = usual }(t.succeeds)
	t.succeeds = t.Rewriter(0, func(v cond.Var) cond.Binding {
		switch {
		case t.Atoms[v].Relation != Failure:
			return cond.Keep
		case slices.Contains(needed, v):
			return cond.SetTrue
		}
		return cond.SetFalse
	})
	ask()
}
