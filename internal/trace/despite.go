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
	defer func(usual *cond.Rewriter) { t.succeeds, t.failing = usual, nil }(t.succeeds)
	t.failing = needed
	if t.succeeds = t.despite; t.despite == nil || !slices.Equal(needed, t.assumed) {
		t.succeeds = t.assuming(needed)
	}
	t.despite, t.assumed = t.succeeds, needed // the next write most often needs the same
	ask()
}

// assuming gives the rewriter for the runs in which some operations fail, and no others.
func (t *Trace) assuming(failures []cond.Var) *cond.Rewriter {
	return t.Rewriter(0, func(v cond.Var) cond.Binding {
		switch {
		case t.Atoms[v].Relation != Failure:
			return cond.Keep
		case slices.Contains(failures, v):
			return cond.SetTrue
		}
		return cond.SetFalse
	})
}

// Way lists the variables that are true in one way for c to hold, where c has come from Succeeding.
func (t *Trace) Way(c cond.Cond) map[cond.Var]bool {
	way := t.Example(c)
	for _, v := range t.failing {
		way[v] = true
	}
	return way
}
