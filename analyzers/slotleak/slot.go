package slotleak

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// slot is a take, with the moves of its resource from then on.
type slot struct {
	p    *engine.Program
	t    *trace.Trace
	take move
	// moves holds the take, further ones like it, and the releases, wherever they are made.
	moves, releases []move
	// workers holds the go statements whose goroutines can release.
	workers []*trace.Event
}

// slotAt gives the slot that e takes, or nil.
func slotAt(p *engine.Program, t *trace.Trace, e *trace.Event) *slot {
	take, ok := moveOf(e)
	if !ok || !isTake(t, take) {
		return nil
	}
	if unknown := e.Resource.Store == state.Table && e.InUnknownTx(); unknown && !p.Config.Strict {
		return nil // a rollback that is out of sight may give it back [unknownhandle]
	}
	s := &slot{p: p, t: t, take: take, moves: []move{take}}
	for _, later := range t.On(e.Resource) {
		m, ok := take.alike(later)
		if !ok || later.Index <= e.Index || take.isApartFrom(m) || !t.Together(e, later) {
			continue
		}
		if m.sign != take.sign {
			s.moves, s.releases = append(s.moves, m), append(s.releases, m)
		} else if later.Call.Func == e.Call.Func {
			s.moves = append(s.moves, m)
		}
	}
	if !s.runsOut() || s.measuresData() || s.isTransfer() {
		return nil
	}
	s.workers = s.findWorkers()
	return s
}

// isTake reports whether a move opens the account: it is the first on its path, and no clean-up.
func isTake(t *trace.Trace, m move) bool {
	if m.Verb == state.Delete || m.Verb == state.Remove {
		return false
	}
	if m.Deferral != nil || m.Actor != nil || t.Succeeding(m.Guard) == cond.False {
		return false
	}
	return !slices.ContainsFunc(t.Before(m.Event), func(earlier *trace.Event) bool {
		other, ok := m.alike(earlier)
		return ok && !m.isApartFrom(other) && (m.form == counter || other.sign == m.sign) // a set may first be rid of its expired holders
	})
}

// runsOut reports whether there is an end to what the take takes from. A gauge that nothing compares has none. [gauge]
func (s *slot) runsOut() bool {
	take := s.take
	switch {
	case take.form == claim || take.Verb == state.Take:
		return true
	case take.column != "" && slices.ContainsFunc(s.releases, s.isRefund):
		return true // what is refunded is someone's account, wherever its limit is kept
	case take.Conditional || (take.column != "" && slices.ContainsFunc(take.Where, take.isBoundBy)):
		return take.Tested() && !s.isUnmeasured() // or else it is a release, which stops at zero [floor]
	}
	return (s.limits(take.Event) && !s.isUnmeasured()) || slices.ContainsFunc(s.t.Before(take.Event), func(e *trace.Event) bool {
		return e.Kind == trace.Read && s.limits(e)
	})
}

// isUnmeasured reports whether a script adds to a set without asking how many it holds, as one that keeps an index does.
// Whatever that script tests or returns, it is no limit. [index]
func (s *slot) isUnmeasured() bool {
	take := s.take
	return take.form == collection && take.Atomic && !slices.ContainsFunc(s.t.On(take.Resource), func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Counts && read.Instr == take.Instr && read.Call == take.Call
	})
}

// isBoundBy reports whether a filter keeps m's column within a bound. One that asks for an exact value guards a version. [gauge]
func (m move) isBoundBy(p trace.Predicate) bool {
	return p.Op != "=" && (p.Column == m.column || slices.Contains(p.Mentions, m.column))
}

// isRefund reports whether only a failure leads to a release.
func (s *slot) isRefund(release move) bool { return s.t.Succeeding(release.Guard) == cond.False }

// maxRefusalDepth is the number of callers that may stand between a comparison and the refusal which it causes.
const maxRefusalDepth = 3

// limits reports whether the number that read gives is compared with a bound, and the answer decides a refusal.
// Where the caller waits or is dropped instead, it may decide the take or its release. But a move with neither a refusal
// nor a release is itself a release, which stops at zero. [floor]
func (s *slot) limits(read *trace.Event) bool {
	t := s.t
	var outcomes []cond.Cond
	for _, m := range s.releases {
		outcomes = append(outcomes, s.take.Path, m.Path)
	}
	for call, n := trace.Common(read, s.take.Event), 0; call != nil && n < maxRefusalDepth; call, n = call.Parent, n+1 {
		outcomes = append(outcomes, t.Declines(call))
	}
	bounds := func(test trace.Test) bool {
		// A test for zero or for the limit itself is a bound too, where a release shows which way is the take.
		atEdge := len(s.releases) > 0 && read != s.take.Event && (test.Relation == trace.Equal || read.Resource.Store == state.Memory)
		return (test.Relation == trace.Less || atEdge) && (s.take.column == "" || slices.Contains(test.Columns(), s.take.column))
	}
	return slices.ContainsFunc(outcomes, func(c cond.Cond) bool { return slices.ContainsFunc(t.TestsOf(read, t.Succeeding(c)), bounds) })
}

// measuresData reports whether a counter in memory moves along with the data beside it, as the size of a cache does.
// What it counts is there, whatever fails later. [size]
func (s *slot) measuresData() bool {
	e := s.take.Event
	return e.Resource.Store == state.Memory && slices.ContainsFunc(s.t.Events[e.Call.First:e.Call.End], func(other *trace.Event) bool {
		beside := other.Kind == trace.Write && other.Call == e.Call && other.Sibling(e) && !other.Overlaps(e)
		return beside && (other.Value.Appends() || other.Element()) && s.t.Together(e, other)
	})
}

// isTransfer reports whether what is taken from one row goes into another. That pair is splitwrite's. [ledger]
func (s *slot) isTransfer() bool {
	return s.take.column != "" && slices.ContainsFunc(s.t.After(s.take.Event), func(e *trace.Event) bool {
		other, ok := s.take.alike(e)
		return ok && other.sign != s.take.sign && s.take.isApartFrom(other)
	})
}

// concerns reports whether call can be expected to know of the slot. A counter in memory is its object's own affair,
// and that of a caller close by. [faraway]
func (s *slot) concerns(call *trace.Call) bool {
	distance := call.Distance(s.take.Event)
	return s.take.Resource.Store != state.Memory || distance <= 1 || (distance == 2 && s.releasesIn(call))
}
