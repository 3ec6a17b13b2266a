package candidate

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// Slice is a pair with the events that can bear on it, along one path through its trace. It needs no trace to be run.
//
// The path is one on which nothing fails, the pair's test is what admits the act, and as many protections are
// met as can be. All of the path's answers are fixed, but for those that a rival can change: what the
// steps find, and whether they fail. So a slice knows where its actor goes once it has lost.
type Slice struct {
	Pair
	Steps []Step
	// Refused holds where the caller of the check and the act is told no, and Fails where the entry ends in an error.
	Refused, Fails cond.Formula
	// Alone gives the answers of a run with no rival.
	Alone map[cond.Var]bool
	// Heeded says that the code acts on whether the act has gone through.
	Heeded bool
	// Guessed says that the trace has lost track of what follows from some step's result.
	Guessed bool

	agreement *agreement
}

// Step is an event of a slice.
type Step struct {
	*trace.Event
	When cond.Formula
	// FailedVar and MissingVar are the variables of its Failed and Missing, or NoVar if the code never asks.
	FailedVar, MissingVar cond.Var
	Questions             []Question
	// Spent says that it is an effect which is damage if both actors have it.
	Spent bool
	// Looks says that it is a read, a swap, or an update that matches no row and so serves as a locking read.
	Looks bool
}

// Reload is a read since the check that gives a write all the old values which it demands, such as a version. It is nil if there is none.
func (s *Step) Reload(check *trace.Event) (reload *trace.Event) {
	if check == nil || s.Kind != trace.Write || s.Query == nil {
		return nil
	}
	for _, p := range s.Where {
		if _, written := s.Set(p.Column); !written && p.Column != "" {
			continue
		}
		origin, copies := p.Value.Copies()
		if !copies || p.Value.From(check) || origin.Event.Kind != trace.Read || origin.Event.Index < check.Index {
			return nil
		}
		reload = origin.Event
	}
	return reload
}

// NoVar stands for a question that the code never asks.
const NoVar = ^cond.Var(0)

// maxSteps is the length of a slice. Past it, the events furthest from the pair are left out.
const maxSteps = 40

// Cut makes the slice of a pair. It reports false if no path was found on which the act goes through.
func Cut(t *trace.Trace, pair Pair) (*Slice, bool) {
	c := &cutter{t: t, Slice: &Slice{Pair: pair, agreement: agreementOf(pair)}, first: cmp.Or(pair.Check, pair.Act)}
	c.call = trace.Common(c.first, pair.Act)
	if !c.admit() {
		return nil, false
	}
	events := c.relevant()
	c.choosePath(events)
	c.extract(events)
	return c.Slice, c.path != cond.False
}

type cutter struct {
	*Slice
	t *trace.Trace
	// first is the earlier event of the pair, and call holds both.
	first *trace.Event
	call  *trace.Call
	path  cond.Cond
}

// relevant lists the events that the slice needs, in order.
func (c *cutter) relevant() []*trace.Event {
	var events []*trace.Event
	for _, e := range c.t.Events {
		if e.Actor == c.Act.Actor || e == c.Check || c.mayElect(e) {
			isElsewhere := e.Variant.Excludes(c.Act.Variant) || e.Variant.Excludes(c.first.Variant)
			if c.urgency(e) == isPair || (!isElsewhere && (e.IsAccess() || c.isSpent(e)) && c.bears(e)) {
				events = append(events, e)
			}
		}
	}
	distance := func(e *trace.Event) int { return max(0, c.first.Index-e.Index, e.Index-c.Act.Index) }
	slices.SortStableFunc(events, func(a, b *trace.Event) int { return cmp.Or(c.urgency(b)-c.urgency(a), distance(a)-distance(b)) })
	var kept []*trace.Event
	if c.first.Index < 0 {
		kept = append(kept, c.first)
	}
	for _, e := range events {
		if needed := c.withSpans(kept, e); len(needed) <= maxSteps || c.urgency(e) == isPair {
			kept = needed
		}
	}
	if len(kept) >= store.MaxOps { // the pair's own spans end in many places
		slices.SortStableFunc(kept, func(a, b *trace.Event) int { return c.rankOfSpan(a) - c.rankOfSpan(b) })
		kept = kept[:store.MaxOps-1]
	}
	slices.SortStableFunc(kept, func(a, b *trace.Event) int { return a.Index - b.Index })
	return kept
}

// mayElect reports whether e is a claim that is made before the act's goroutine is started, perhaps by its winner alone.
func (c *cutter) mayElect(e *trace.Event) bool {
	spawn := c.Act.Actor
	return spawn != nil && e.Actor == spawn.Actor && e.Index < spawn.Index && e.Kind == trace.Write && e.Tested() && mayRefuse(e)
}

// rankOfSpan orders the pair, the starts of its spans, their ends on its path, and the ends that only a loser comes to.
// The model ends what such a loser leaves open.
func (c *cutter) rankOfSpan(e *trace.Event) int {
	switch {
	case c.urgency(e) == isPair:
		return 0
	case e.Kind == trace.Lock, e.Kind == trace.Begin:
		return 1
	case c.t.Meet(c.path, e.Guard):
		return 2
	}
	return 3
}

// How much an event is needed.
const (
	mayMatter = iota
	mayProtect
	isPair
)

func (c *cutter) urgency(e *trace.Event) int {
	switch {
	case e == c.Act || e == c.Check:
		return isPair
	case e.Resource == c.Act.Resource || e.Tested() || locksRows(e):
		return mayProtect
	}
	return mayMatter
}

func locksRows(e *trace.Event) bool { return e.Query != nil && e.RowLock >= sqltext.ForShare }

// bears reports whether an access or an effect can make a difference to the pair.
func (c *cutter) bears(e *trace.Event) bool {
	inTx := e.Tx != nil && (e.Tx == c.first.Tx || e.Tx == c.Act.Tx)
	switch {
	case e.Resource.Store == state.Memory && e.IsAccess():
		return false // the model has no memory
	case e.InOnce() && !c.Act.InOnce():
		return false // only one of the two does it
	case e.Kind == trace.Read && inTx && e.Index < c.Act.Index: // it may lock a row, or fix the snapshot
	case e.Kind == trace.Read && (e.Resource != c.Act.Resource || e.Index < c.first.Index || e.Index > c.Act.Index):
		return false // it does not repeat the check
	case e.Kind == trace.Write && e.Index > c.Act.Index && !inTx && !c.call.Contains(e) && !c.isSpent(e):
		return false // it comes too late to undo the act
	case e.Kind == trace.Write && e.Index < c.first.Index && !inTx && e.Resource != c.Act.Resource && !mayRefuse(e):
		return false // it is over before the check, and turns nobody away
	case isLease(e):
		return false // its lock stands for it
	}
	return c.t.Together(e, c.Act)
}

// mayRefuse reports whether a rival's like write can change a result of e at which the code looks.
func mayRefuse(e *trace.Event) bool {
	if e.Verb == state.Insert || e.Moves() { // it may break a key or a CHECK
		return e.Tested() || e.Failed != cond.False
	}
	return e.Tested() && (e.Contests() || e.Conditional || e.Verb == state.Claim || e.Verb == state.Remove || e.Resource.Name == "")
}

// isLease reports whether e takes or frees a key that serves as a lock.
func isLease(e *trace.Event) bool {
	if e.Lease != nil {
		return len(e.Lease.Ends) > 0
	}
	return e.Verb == state.Delete && slices.ContainsFunc(e.Within, func(lock *trace.Event) bool { return lock.Claimed && lock.Resource == e.Resource })
}

// isSpent reports whether e is one of the effects that the pair counts as damage.
func (c *cutter) isSpent(e *trace.Event) bool {
	isCleanUp := e.Deferral != nil // which is done whatever the test says
	if e == c.Act || e.Index < c.first.Index || isCleanUp || c.Spends == Nothing {
		return false
	}
	switch {
	case c.Act.Verb == state.Delete && e.Verb == state.Set && e.Resource == c.Act.Resource && e.Index < c.Act.Index && sameRow(e, c.Act):
		return false // it goes with the row
	case e.Kind == trace.Write && e.Resource.Store != state.Memory && e.Moves(): // an amount moves, even if in a caller
		return e.Query == nil || !slices.ContainsFunc(e.Sets, c.movesByCount)
	case !c.call.Contains(e) || !e.Lasts():
		return false // it is a caller's own work, or may be done twice
	case e.HidesStore && e.Index < c.Act.Index && e.Failed != cond.False:
		return false // a call that is not followed, and that may refuse before the act, may be a mere check
	case e.Kind != trace.Write:
		isPlumbing := e.Kind == trace.Outside && c.Act.Call != c.call && c.call.PosOf(e) == c.call.PosOf(c.Act)
		return c.Spends >= Work && !isPlumbing
	}
	isOverwritten := e.Resource == c.Act.Resource && e.Verb != state.Insert // the later one replaces it, as it would in turn
	return c.Spends >= Writes && !isOverwritten && e.Statement() != c.Act.Statement()
}

// movesByCount reports whether a number is moved by the count of rows that the act has changed, which is none for its loser.
func (c *cutter) movesByCount(set trace.Assignment) bool {
	return set.Relative && set.Value.IsLength() && set.Value.From(c.Act)
}

func sameRow(a, b *trace.Event) bool {
	key := identity(a)
	return len(key) > 0 && slices.EqualFunc(key, identity(b), trace.Same)
}

// withSpans appends an event to a list, with the starts and ends of the locks and transactions around it.
func (c *cutter) withSpans(events []*trace.Event, e *trace.Event) []*trace.Event {
	spans := e.Within
	if e.Tx != nil && !e.Holds(e.Tx) {
		spans = append(slices.Clip(spans), e.Tx)
	}
	for _, span := range spans {
		isOwn := span == e.Tx || (span.Kind == trace.Lock && (e == c.Act || e == c.Check))
		if !isOwn || !excludes(span, e) || slices.Contains(events, span) {
			continue
		}
		events = append(events, span)
		for _, end := range span.Ends {
			if !end.Variant.Excludes(e.Variant) {
				events = append(events, end)
			}
		}
	}
	if !slices.Contains(events, e) {
		events = append(events, e)
	}
	return events
}

// excludes reports whether a span around e can keep anybody out.
func excludes(span, e *trace.Event) bool {
	switch {
	case span.Kind == trace.Begin:
		return span.Resource.Store == state.Table
	case span.Private, slices.Contains(e.Sometimes, span), span.Variant.Excludes(e.Variant):
		return false // a rival has its own, or can come by without it
	case span.Try && !span.Tested(): // its loser goes on
		return false
	}
	return !span.Claimed || len(span.Ends) > 0
}

func (c *cutter) extract(events []*trace.Event) {
	open := map[cond.Var]bool{}
	for _, e := range events {
		step := Step{Event: e, Spent: c.isSpent(e), Looks: e.Kind == trace.Read || e == c.Check || e.Swaps, FailedVar: NoVar, MissingVar: NoVar}
		if e.Index >= 0 && (e.IsAccess() || e.Kind == trace.Commit) {
			step.FailedVar, step.MissingVar = c.variable(e.Failed), c.variable(e.Missing)
			for _, test := range c.t.Questions(e) {
				step.Questions, open[test.Variable] = append(step.Questions, Question{Test: test, Answer: c.Alone[test.Variable]}), true
			}
		}
		open[step.FailedVar], open[step.MissingVar] = true, true
		c.Steps = append(c.Steps, step)
	}
	extract := func(guard cond.Cond) cond.Formula {
		return c.t.Extract(guard, func(v cond.Var) bool { return open[v] }, func(v cond.Var) bool { return c.Alone[v] })
	}
	for i, e := range events {
		if c.Steps[i].When = extract(e.Guard); e.Index < 0 {
			c.Steps[i].When = extract(cond.True)
		}
		c.Guessed = c.Guessed || c.mayProtectUnseen(e)
	}
	// A loser that looks at its count and tries again, or only gives up a change of its own, has lost nothing unawares.
	retries := c.Act.Loop != nil && c.Act.Loop == c.first.Loop
	saysNo := c.Told && len(c.t.TestsOf(c.Act, c.t.Succeeding(c.t.Declines(c.call)))) > 0
	c.Heeded = saysNo || c.t.Heeded(c.Act) || (c.Act.Tested() && (retries || c.Shape == Revision))
	c.Refused, c.Fails = extract(c.refusal()), extract(c.failure(trace.Outermost(c.Act)))
}

// mayProtectUnseen reports whether e repeats the check, or is a conditional write, and the trace has lost what follows from its result.
func (c *cutter) mayProtectUnseen(e *trace.Event) bool {
	isBetween := c.first.Index < e.Index && e.Index <= c.Act.Index
	if !isBetween || e.Resource != c.Act.Resource || (!e.Tested() && !e.TestedUnseen) {
		return false
	}
	if e.Kind == trace.Read {
		return (locksRows(e) || len(trace.Spanning(e, c.Act)) > 0) && (e.TestedUnseen || c.t.Guesses(e, c.Act))
	}
	return mayMiss(e) && c.t.GuessesUntil(e, e.Call.End)
}

// mayMiss reports whether a rival's like write can make a write come to nothing. An update by the primary key alone always finds its row.
func mayMiss(write *trace.Event) bool {
	if write.Query == nil || write.Verb != state.Set {
		return write.Verb != state.Insert || (write.Query != nil && write.Upsert)
	}
	return write.Partial || slices.ContainsFunc(write.Where, func(p trace.Predicate) bool { return !write.IsPrimary(p.Column) })
}

func (c *cutter) variable(literal cond.Cond) cond.Var {
	if literal == cond.False {
		return NoVar
	}
	return c.t.Variable(literal)
}

// refusal holds where the caller of the pair is told no. If it is given rows or a value instead, not to get those is no.
func (c *cutter) refusal() cond.Cond {
	if c.Test != nil && c.Told && !c.t.Rejects(*c.Test, c.Act) {
		return c.t.Or(c.failure(c.call), c.Act.Guard.Not())
	}
	return c.failure(c.call)
}

// failure holds where a call around the act fails or panics. Some programs pass every error on by a panic.
func (c *cutter) failure(call *trace.Call) cond.Cond {
	// In a loop, a path that does not return may only be going round again. A goroutine does not return to its maker.
	if c.Act.Repeated(call) || c.Act.Actor != nil || !c.t.Meet(c.path, c.t.Succeeds(call)) {
		return c.t.Fails(call)
	}
	return c.t.Succeeds(call).Not()
}
