package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
)

// Some faults need no rival. One actor meets one failure, and leaves something half done or held.
// Each operation that can fail has a variable in the guards, so injecting a failure is setting its variable and clearing
// all the others. That keeps out the runs in which the clean-up fails too, against which no code can guard.

// Failing is c in the runs where the failure that failed stands for happens, and no other does.
func (t *Trace) Failing(failed, c cond.Cond) cond.Cond {
	return t.injecting(t.Support(failed, 0), c)
}

func (t *Trace) injecting(failures []cond.Var, c cond.Cond) cond.Cond {
	for _, v := range failures {
		if t.Atoms[v].Relation == Failure {
			c = t.Given(c, v, true)
		}
	}
	return t.Succeeding(c)
}

// WithinOneFailure reports whether c can hold in a run where at most one operation fails.
func (t *Trace) WithinOneFailure(c cond.Cond) bool {
	return t.Succeeding(c) != cond.False || slices.ContainsFunc(t.Support(c, 0), func(v cond.Var) bool {
		return t.Atoms[v].Relation == Failure && !t.Atoms[v].Vague && t.injecting([]cond.Var{v}, c) != cond.False
	})
}

// Reaction is what a function does when one of its operations fails.
type Reaction uint8

// The reactions.
const (
	Ignores   Reaction = iota // it never looks at the error
	Tolerates                 // it takes note, as by a log line, and goes on
	Aborts                    // it fails too
)

// ReactionTo tells what call does when e, which lies within it, is the one operation that fails.
func (t *Trace) ReactionTo(e *Event, call *Call) Reaction {
	// caused reports whether the failure makes c hold in a run where it otherwise would not.
	caused := func(c cond.Cond) bool {
		return t.Meet(t.Failing(e.Failed, t.And(c, e.Guard)), t.Succeeding(c).Not())
	}
	takesNote := func(later *Event) bool { return later.Kind != Rollback && call.Contains(later) && caused(later.Guard) }
	switch {
	case e.Failed == cond.False:
		return Ignores
	case caused(t.GivesUp(call)):
		return Aborts
	case slices.ContainsFunc(t.Following(e), takesNote):
		return Tolerates
	}
	return Ignores
}

// Committed holds where a write is made, and is not rolled back.
func (t *Trace) Committed(write *Event) cond.Cond {
	made := t.And(write.Guard, write.Failed.Not())
	if write.Tx == nil {
		return made
	}
	commits := cond.False
	for _, end := range write.Tx.Ends {
		if end.Kind == Commit && end.Index > write.Index {
			commits = t.Or(commits, t.And(end.Guard, end.Failed.Not()))
		}
	}
	return t.And(made, commits)
}

// Forgetting holds where c does for some answer to the questions that forget accepts.
func (t *Trace) Forgetting(c cond.Cond, forget func(cond.Var) bool) cond.Cond {
	return t.rewrite(t.Rewriter(0, func(v cond.Var) cond.Binding {
		if forget(v) {
			return cond.Forget
		}
		return cond.Keep
	}), c)
}
