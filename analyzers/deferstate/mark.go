package deferstate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// mark is a deferred write of a value that says nothing of the outcome: a constant other than zero, or the time.
// Most marks only mean "over", "free again" or "last tried". It takes evidence that one means "done well".
type mark struct {
	*trace.Event
	p *engine.Program
	t *trace.Trace
	// column is empty for a variable or a key.
	name, column string
	value        *trace.Term
}

func marksOf(p *engine.Program, t *trace.Trace, e *trace.Event) (marks []mark) {
	if e.Kind != trace.Write || !slices.Contains([]state.Verb{state.Set, state.Claim, state.Take, state.Insert}, e.Verb) {
		return nil
	}
	if e.Query == nil {
		marks = append(marks, mark{e, p, t, e.Label, "", e.Value})
	} else if e.Verb == state.Set { // a new row is a record of the attempt
		for _, set := range e.Sets {
			if !set.Relative {
				marks = append(marks, mark{e, p, t, e.Label + "." + set.Name, set.Column, set.Value})
			}
		}
	}
	return slices.DeleteFunc(marks, func(m mark) bool { return !m.value.IsClock() && (!m.value.IsConstant() || m.value.IsZero()) })
}

func (m mark) meansSuccess() bool {
	if m.isWatermark() {
		return true
	}
	if m.restores() || m.closesOnce() {
		return false
	}
	r, hasResults := m.reception(), len(results(m.t, m.Event)) > 0
	switch {
	case m.value.IsClock():
		// A time with no result beside it [lastattempt], or that holds the next try back [throttled], says "last tried".
		isFreshness := hasResults && (r.awaited || r.affirmed)
		return !m.isSkippedBy() && !r.shuts && (isFreshness || (hasResults && m.p.Config.Strict))
	case m.isSkippedBy(): // if t.have { return nil }; defer func() { t.have = true }()
		return hasResults || (!r.shuts && slices.ContainsFunc(m.work(), canFail))
	case r.shuts:
		return false
	case r.awaited:
		return true
	case tearsDown(m.t, m.Event):
		return false
	case m.column != "" && m.value.IsText(): // a bool in a row as often says "used up"
		return true
	}
	// A flag that is raised beside the data, and lowered again, may well say "changed". With no data it vouches for nothing. [noresult]
	return m.p.Config.Strict || (hasResults && (m.Resource.Store != state.Memory || !m.p.IsEmptied(m.Resource)))
}

// work lists what the function does between the defer statement and the mark.
func (m mark) work() []*trace.Event { return m.t.Events[m.Deferral.Index:m.Index] }

func canFail(e *trace.Event) bool {
	usesStore := e.IsAccess() && e.Resource.Store != state.Memory
	return (usesStore || (e.Kind == trace.Outside && e.Failed != cond.False)) && e.Deferral == nil
}

// earlier lists the accesses to the mark's place that come before the defer statement.
func (m mark) earlier() []*trace.Event {
	return slices.DeleteFunc(m.t.Before(m.Event), func(e *trace.Event) bool { return e.Index >= m.Deferral.Index })
}

// closesOnce reports whether the deferred call itself tests the mark first, as a Close that may be called twice does.
func (m mark) closesOnce() bool {
	return m.Call != m.Deferral.Call && slices.ContainsFunc(m.t.Before(m.Event), func(read *trace.Event) bool {
		return read.Deferral == m.Deferral && read.Call == m.Call && m.t.Decides(read, m.Event) && m.value.Type.Kind == flow.Bool
	})
}

// tearsDown reports whether a deferred event is part of a clean-up: its call also removes something, does other work
// that is out of sight, or goes through a list. [eachitem] [hookinteardown]
func tearsDown(t *trace.Trace, e *trace.Event) bool {
	d := e.Deferral
	return e.Repeated(d.Call) || slices.ContainsFunc(t.Events[d.Index:d.Call.End], func(other *trace.Event) bool {
		isOthers := other != e && other.Deferral == d
		return isOthers && (other.Kind == trace.Outside || (other.Kind == trace.Write && other.Verb != state.Set && other.Verb != state.Add))
	})
}

// isWatermark reports whether the time that the mark held before tells the work where to begin.
//
//	defer func() { m.until = now }()
//	changes, err := source.Between(m.until, now)
func (m mark) isWatermark() bool {
	return m.value.IsClock() && slices.ContainsFunc(m.t.Before(m.Event), func(read *trace.Event) bool {
		return read.Kind == trace.Read && slices.ContainsFunc(m.work(), func(step *trace.Event) bool {
			return step.Failed != cond.False && step.Kind != trace.Write && m.isGivenTo(step, read)
		})
	})
}

func (m mark) isGivenTo(step, read *trace.Event) bool {
	if m.column == "" {
		return step.Uses(read)
	}
	isMark := func(v *trace.Term) bool {
		return slices.Contains(v.Origins(), trace.Origin{Event: read, Column: m.column})
	}
	filtersByIt := func(p trace.Predicate) bool { return isMark(p.Value) }
	return isMark(step.Value) || (step.Query != nil && slices.ContainsFunc(step.Where, filtersByIt))
}

// isSkippedBy reports whether the mark keeps a later caller from doing the work. A flag must also leave that caller with no error.
func (m mark) isSkippedBy() bool {
	if m.value.IsClock() {
		return slices.ContainsFunc(m.earlier(), func(read *trace.Event) bool { return m.t.Decides(read, m.Event) })
	}
	call := m.Deferral.Call
	comesFirst := func(guard *trace.Event) bool { return call.Contains(guard) && guard.Index < m.Deferral.Index }
	isTested := m.column == "" && slices.ContainsFunc(memory.Guards(m.t, m.Event), comesFirst)
	return isTested && m.t.Meet(m.t.Succeeding(m.t.Succeeds(call)), m.Guard.Not())
}

// restores reports whether the mark only undoes the function's own first write, and so means "not busy".
// It does if it is the value that lets a caller in, or with which the place starts out.
func (m mark) restores() bool {
	return slices.ContainsFunc(m.earlier(), func(first *trace.Event) bool {
		switch {
		case first.Kind != trace.Write || m.value.IsClock():
			return false
		case m.column != "":
			_, sets := first.Set(m.column)
			return sets && slices.ContainsFunc(m.p.Accesses(m.Resource), m.isRestingValueOf)
		case first.Value.IsZero() && (first.Verb == state.Claim || first.Verb == state.Take):
			return true
		case first.Value.IsZero() && first.Value.Type.Kind == flow.Bool:
			return len(results(m.t, m.Event)) == 0
		}
		return m.admitsNextCaller(first) || slices.ContainsFunc(m.p.Accesses(m.Resource), m.isRestingValueOf)
	})
}

// admitsNextCaller reports whether the test that leads to the function's first write lets in one who finds the mark.
func (m mark) admitsNextCaller(first *trace.Event) bool {
	admits := func(test trace.Test) bool {
		answer, known := memory.AnswerAfter(m.t.Atoms[test.Variable], test.Read, m.Event)
		return known && answer == test.IfTrue && test.IfTrue != test.IfFalse
	}
	isClaim := first.Verb == state.Claim && m.Resource.Store == state.Memory // its old value is not kept, and is most often this one
	return (isClaim && len(results(m.t, m.Event)) == 0) || slices.ContainsFunc(m.earlier(), func(read *trace.Event) bool {
		tests := m.t.Tests(read, first)
		return len(tests) > 0 && !slices.ContainsFunc(tests, func(test trace.Test) bool { return !admits(test) })
	})
}

// isRestingValueOf reports whether an access, of any trace, shows the mark to be the state in which its place waits for work:
// a new row or object is given it, or an update of the column asks for it. [restingstate]
func (m mark) isRestingValueOf(e *trace.Event) bool {
	if m.column == "" {
		return e.Kind == trace.Write && e.Deferral == nil && (e.AtStartup() || e.Fresh()) && trace.Same(e.Value, m.value)
	}
	if e.Kind != trace.Write || e.Query == nil {
		return false
	}
	set, sets := e.Set(m.column)
	asksForIt := func(p trace.Predicate) bool {
		return p.Column == m.column && p.Op == "=" && trace.Same(p.Value, m.value)
	}
	return sets && ((e.Verb == state.Insert && trace.Same(set.Value, m.value)) || slices.ContainsFunc(e.Where, asksForIt))
}

// results lists the data that a function stores before a deferred event, unless it fails first.
// For a variable only its neighbours count. [storedfirst]
func results(t *trace.Trace, deferred *trace.Event) []*trace.Event {
	d := deferred.Deferral
	return slices.DeleteFunc(slices.Clone(t.Events[d.Index:deferred.Index]), func(e *trace.Event) bool {
		if !storesData(e) || e.Deferral == d || e.Overlaps(deferred) || (deferred.Named != nil && !isBeside(e, deferred)) {
			return true
		}
		mayBeLeftOut := !t.Implies(deferred.Guard, t.And(e.Guard, e.Failed.Not()))
		return !mayBeLeftOut || t.Succeeding(e.Guard) == cond.False
	})
}

func storesData(e *trace.Event) bool {
	if e.Kind != trace.Write || (e.Verb != state.Set && e.Verb != state.Insert) {
		return false
	}
	isPlain := e.Type().Kind == flow.Bool || e.Type().Failure || e.Value.IsZero() || e.Value.IsClock()
	return e.Resource.Store != state.Memory || !isPlain
}

// isBeside reports whether e writes a neighbour of a variable, or into one.
func isBeside(e, variable *trace.Event) bool {
	return e.Sibling(variable) || e.Target.Inside(variable.Named.Root)
}
