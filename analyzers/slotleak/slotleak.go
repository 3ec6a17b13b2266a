package slotleak

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports failing paths that do not give a taken slot back exactly once.
var Analyzer = rule.New("slotleak", doc, judge)

// move is a change of a counter.
type move struct {
	*trace.Event
	column string
	sign   int
}

func moveOf(e *trace.Event) (move, bool) {
	if e.Kind != trace.Write || e.Tx != nil && e.Resource.Store == state.Table {
		return move{}, false
	}
	if e.Verb == state.Add {
		return move{e, "", e.Sign}, e.Sign != 0 && (e.Resource.Store != state.Memory || e.Atomic || e.Locked())
	}
	if e.Query != nil {
		if i := slices.IndexFunc(e.Sets, func(set trace.Assignment) bool { return set.Sign != 0 }); i >= 0 {
			return move{e, e.Sets[i].Column, e.Sets[i].Sign}, true
		}
	}
	return move{}, false
}

// slot is a take with the moves of its counter from then on.
type slot struct {
	t        *trace.Trace
	take     move
	moves    []move
	releases []move
}

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		if t.Entry.Kind == trace.Startup {
			continue
		}
		var found []finding.Finding
		for e := range t.Each(trace.Write) {
			if s, ok := slotAt(t, e); ok {
				found = append(found, s.judge(p)...)
			}
		}
		// One function that leaks several counters has one fault.
		for i, f := range found {
			if !slices.ContainsFunc(found[:i], func(other finding.Finding) bool { return other.Func == f.Func }) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// slotAt takes the first move of a counter on a path for the take.
func slotAt(t *trace.Trace, e *trace.Event) (*slot, bool) {
	take, ok := moveOf(e)
	if !ok || e.Deferral != nil || e.Actor != nil || e.Fresh() || e.Resource.Store == state.Memory && !e.Atomic && e.Loop != nil && e.Loop.Call == e.Call && len(trace.Spanning(e, e)) > 0 && e.Within[0].Loop != e.Loop || t.Succeeding(e.Guard) == cond.False || slices.ContainsFunc(t.Before(e), func(earlier *trace.Event) bool {
		m, ok := moveOf(earlier)
		return ok && m.column == take.column
	}) {
		return nil, false
	}
	if accounts(t, e) {
		return nil, false
	}
	s := &slot{t: t, take: take, moves: []move{take}}
	for _, later := range t.On(e.Resource) {
		if m, ok := moveOf(later); ok && later.Index > e.Index && m.column == take.column && t.Together(e, later) &&
			(m.sign != take.sign || later.Call.Func == e.Call.Func) {
			if s.moves = append(s.moves, m); m.sign != take.sign {
				s.releases = append(s.releases, m)
			}
		}
	}
	return s, true
}

// accounts reports whether a counter in memory moves along with the data that it measures, so that it reserves nothing.
func accounts(t *trace.Trace, e *trace.Event) bool {
	return e.Resource.Store == state.Memory && slices.ContainsFunc(t.Events[e.Call.First:e.Call.End], func(other *trace.Event) bool {
		return other.Kind == trace.Write && other.Call == e.Call && other.Sibling(e) && !other.Overlaps(e) && t.Together(e, other) &&
			(other.Value.Appends() || other.Element() || other.Verb == state.Add && !e.Atomic)
	})
}

// judge looks, from the take's function outward, for the first that fails with the books unbalanced.
func (s *slot) judge(p *engine.Program) []finding.Finding {
	gates := s.gates(p)
	for call := s.take.Call; call != nil; call = call.Parent {
		paired, distance := s.pairedIn(call), call.Distance(s.take.Event)
		if s.take.Resource.Store == state.Memory && (distance > 2 || !paired && distance > 1 || !gates && !s.take.Atomic) {
			break // further out, or with no limit, a counter's moves are an object's bookkeeping
		}
		if call.Generated() || !paired && !gates {
			continue
		}
		short, over := s.unbalanced(call)
		for _, exit := range call.Exits {
			if s.t.Meet(short, exit.Guard) && call.Precedes(s.take.Event, exit) && (s.take.Resource.Store != state.Memory || !s.t.GuessesUntil(s.take.Event, call.End)) {
				return []finding.Finding{s.describeLeak(call, exit)}
			}
		}
		if paired && over != cond.False {
			return s.describeDouble(call, over)
		}
		if slices.ContainsFunc(s.releases, func(m move) bool {
			return call.Contains(m.Event) && s.t.Succeeding(m.Guard) != cond.False && !s.t.Implies(m.Guard, s.refusal(call))
		}) {
			break // it is over by the time that this call returns
		}
	}
	return nil
}

func (s *slot) refusal(call *trace.Call) cond.Cond {
	return s.t.Or(s.t.GivesUp(call), s.t.Declines(call))
}

// pairedIn reports whether call shows that it means to give the slot back: by a defer, or on a failing path.
func (s *slot) pairedIn(call *trace.Call) bool {
	return slices.ContainsFunc(s.releases, func(m move) bool {
		return call.Contains(m.Event) && (m.Deferral != nil && m.Deferral.Call.Contains(s.take.Event) || s.t.Implies(m.Guard, s.t.GivesUp(call)))
	})
}

// gates reports whether the counter decides who is admitted, and something moves it back.
func (s *slot) gates(p *engine.Program) bool {
	take := s.take.Event
	bounded := func(read *trace.Event) bool {
		call := trace.Common(read, take)
		for range 3 {
			if slices.ContainsFunc(s.t.TestsOf(read, s.t.Succeeding(s.t.Declines(call))), func(test trace.Test) bool { return test.Relation == trace.Less }) {
				return true
			}
			call = cmp.Or(call.Parent, call)
		}
		return false
	}
	if take.Resource.Store == state.Table && !take.Filters(s.take.column) {
		return false // with no refund in sight, two writes that fail apart are splitwrite's
	}
	admits := take.Conditional || take.Query != nil || bounded(take) ||
		slices.ContainsFunc(s.t.Before(take), func(e *trace.Event) bool { return e.Kind == trace.Read && bounded(e) })
	return admits && slices.ContainsFunc(p.Accesses(take.Resource), func(e *trace.Event) bool {
		m, ok := moveOf(e)
		return ok && m.sign != s.take.sign || take.Resource.Store == state.Keys && s.take.sign < 0 && e.Verb == state.Set
	})
}

// unbalanced gives the runs in which call fails with a slot still taken, and those with one release too many.
func (s *slot) unbalanced(call *trace.Call) (short, over cond.Cond) {
	t := s.t
	if slices.ContainsFunc(s.releases, func(m move) bool { return m.Repeated(call) && m.Loop != s.take.Loop }) {
		return s.held(s.take, call, t.And(t.GivesUp(call), s.unreleased())), cond.False
	}
	balance := map[int]cond.Cond{0: cond.True}
	for _, m := range s.moves[:min(len(s.moves), 16)] {
		when, step := m.Guard, -1
		if m.sign == s.take.sign {
			if when, step = s.held(m, call, cond.True), 1; !call.Contains(m.Event) {
				break // what follows belongs to that take
			}
		}
		next := map[int]cond.Cond{}
		for n := -16; n <= 16; n++ {
			next[n] = t.Or(t.And(balance[n], when.Not()), t.And(balance[n-step], when))
		}
		balance = next
	}
	for n := 1; n <= 16; n++ {
		short, over = t.Or(short, balance[n]), t.Or(over, balance[-n])
	}
	if s.take.Repeated(call) {
		short = s.take.Guard // earlier iterations hold slots too
	}
	return t.And(short, t.GivesUp(call)), t.And(t.And(over, t.GivesUp(call)), s.held(s.take, call, cond.True))
}

func (s *slot) unreleased() cond.Cond {
	none := cond.True
	for _, m := range s.releases {
		if m.Loop != nil && m.Loop != s.take.Loop {
			none = s.t.And(none, m.Loop.Guard.Not())
		} else {
			none = s.t.And(none, m.Guard.Not())
		}
	}
	return none
}

// held narrows c to the runs in which a take went through.
func (s *slot) held(take move, call *trace.Call, c cond.Cond) cond.Cond {
	t := s.t
	c = t.And(t.And(c, take.Guard), take.Failed.Not())
	if take.Query != nil {
		return t.And(c, take.Missing.Not())
	}
	if take.Conditional { // a script that says no takes nothing
		succeeds := t.And(take.Guard, t.GivesUp(call).Not())
		for _, retry := range s.moves {
			if retry.sign == take.sign && retry.Index > take.Index && retry.Call == take.Call && retry.Loop == take.Loop && trace.Same(retry.Key, take.Key) {
				succeeds = t.And(succeeds, retry.Guard.Not())
			}
		}
		return t.And(c, t.Agreeing(take.Event, succeeds))
	}
	return c
}

func (s *slot) subject() string {
	if s.take.column == "" {
		return s.take.Label
	}
	set, _ := s.take.Set(s.take.column)
	return s.take.Label + "." + set.Name
}

func (s *slot) describeLeak(call *trace.Call, exit trace.Exit) finding.Finding {
	f := call.Finding(s.take.Event, finding.Orphan)
	f.Pos = call.ExitPos(exit)
	f.Story = fmt.Sprintf("this path fails without giving back what was taken from %s (%s), so later callers are refused a slot that nobody holds", s.subject(), s.take.Place())
	f.Cure = "release it on every failing path, once, as with a defer that tests the named error"
	f.Schedule = []finding.Step{s.take.Step("A", "takes a slot"), {Actor: "A", Pos: f.Pos, Text: "fails, and keeps it"}, s.take.Step("B", "finds one slot fewer")}
	return f
}

func (s *slot) describeDouble(call *trace.Call, over cond.Cond) []finding.Finding {
	twice := slices.DeleteFunc(slices.Clone(s.releases), func(m move) bool { return !s.t.Meet(m.Guard, over) })
	if len(twice) < 2 || s.t.Guesses(s.take.Event, twice[len(twice)-1].Event) {
		return nil
	}
	first, second := twice[0], twice[len(twice)-1]
	f := call.Finding(first.Event, finding.LimitExceeded)
	f.Story = fmt.Sprintf("one failure gives the slot of %s back twice (%s and %s), so later callers are admitted past the limit", s.subject(), first.Place(), second.Place())
	f.Cure = "release it in one place"
	f.Schedule = []finding.Step{s.take.Step("A", "takes a slot"), first.Step("A", "fails, and gives it back"), second.Step("A", "gives it back again"), s.take.Step("B", "takes a slot that does not exist")}
	return []finding.Finding{f}
}
