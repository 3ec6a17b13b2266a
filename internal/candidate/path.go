package candidate

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A slice runs along one path. It is one on which the pair's test is what admits the act. Where the code leaves a choice,
// the path meets every protection, since a setting that turns one off is not the code's fault. It passes by those that
// depend on the stored data, since they cannot protect every row.

// choosePath takes the path through to its commit, and past every protection that can lie on it.
func (c *cutter) choosePath(events []*trace.Event) {
	holds := func(wanted cond.Cond) bool { return c.t.Holds(wanted, func(v cond.Var) bool { return c.Alone[v] }) }
	c.prefer(c.t.Succeeds(c.call))
	for _, e := range events {
		if e.Kind == trace.Commit && e.Start == c.Act.Tx && e.Index > c.Act.Index {
			c.prefer(e.Guard)
		}
	}
	for _, e := range events {
		if e.Kind != trace.Read && e.Missing != cond.False {
			c.prefer(e.Missing.Not())
		}
	}
	for _, e := range events {
		if e.Kind == trace.Read && e.Resource == c.Act.Resource && e.Index > c.first.Index {
			c.heed(e)
		}
	}
	for _, e := range events {
		if c.Check != nil && (c.dependsOnRow(e) || c.createsOnMiss(e)) {
			c.prefer(e.Guard.Not())
		}
	}
	for _, e := range events {
		if e.Index >= 0 && e.Kind != trace.Rollback && (!holds(e.Guard) || e.Kind == trace.Lock || c.urgency(e) == mayProtect) {
			c.prefer(e.Guard)
		}
	}
}

// heed takes the path on which a repeated check has a say. What it finds is what the first has found, as far as no rival changes it.
func (c *cutter) heed(recheck *trace.Event) {
	for _, test := range c.t.Tests(recheck, c.Act) {
		if q, decides := admitting(test); decides && q.FlippedBy(c.Act) {
			c.prefer(c.t.And(recheck.Guard, c.t.Given(c.t.Succeeding(c.Act.Path), test.Variable, !q.Answer).Not()))
		}
	}
}

// dependsOnRow reports whether only some of the rows that pass the check lead on to e, so that it cannot protect them all.
func (c *cutter) dependsOnRow(e *trace.Event) bool {
	isFollowUp := e.Index > c.Act.Index && (e.Resource == c.Act.Resource || (c.Told && e.Verb == state.Insert))
	return isFollowUp && slices.ContainsFunc(c.t.TestsOf(c.Check, c.t.Succeeding(e.Guard)), func(test trace.Test) bool {
		either := c.t.Given(c.path, test.Variable, true) != cond.False && c.t.Given(c.path, test.Variable, false) != cond.False
		return either && test.Relation == trace.Equal && test.Y.IsConstant() && test.IfTrue != test.IfFalse
	})
}

// admit starts the path: the act happens, and would not with the test's other answer.
func (c *cutter) admit() bool {
	t := c.t
	c.path = t.Succeeding(t.And(c.Act.Guard, c.first.Guard))
	if c.Eviction != nil { // or else it would evict
		evicts := t.Succeeding(c.Eviction.Guard)
		c.path = t.And(t.And(c.path, evicts.Not()), t.Given(evicts, c.Test.Variable, !c.Test.IfTrue))
	} else if c.Admitted != nil {
		c.path = t.And(c.path, t.Succeeding(c.Admitted.Guard))
	} else if c.Test != nil {
		otherwise := t.Given(t.Succeeding(t.And(c.Act.Path, c.first.Guard)), c.Test.Variable, !c.Test.IfTrue)
		c.path = t.And(c.path, otherwise.Not())
	}
	c.Alone = t.Way(c.path)
	return c.path != cond.False
}

// prefer narrows the path to where a condition holds, if it can.
func (c *cutter) prefer(wanted cond.Cond) {
	if narrowed := c.t.And(c.path, c.t.Succeeding(wanted)); narrowed != cond.False {
		c.path, c.Alone = narrowed, c.t.Way(narrowed)
	}
}

// createsOnMiss reports whether e inserts a row of another table only if a look-up has not found it. Its key stops nobody where the row is there.
func (c *cutter) createsOnMiss(e *trace.Event) bool {
	if e.Verb != state.Insert || e.Resource == c.Act.Resource || !c.Told {
		return false
	}
	return slices.ContainsFunc(c.t.Before(e), func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Missing != cond.False && c.t.Implies(c.t.And(c.path, e.Guard), read.Missing)
	})
}
