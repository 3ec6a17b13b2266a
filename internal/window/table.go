package window

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// inTable finds the way in which the write can falsify the read that admitted it.
func (c *candidate) inTable() (Window, bool) {
	if c.act.Partial && c.act.Verb != state.Insert {
		return Window{}, false
	}
	tests := c.t.Tests(c.check, c.act)
	finders := []func(trace.Test) (Window, bool){c.countBound, c.columnTest, c.absentRow, c.claimedRow, c.consumedRow}
	for _, find := range finders {
		for _, test := range tests {
			if w, ok := find(test); ok {
				return w, true
			}
		}
	}
	return c.derivedValue()
}

// countBound is a count or a sum held against a cap before an insert, or against a floor before a row leaves it.
func (c *candidate) countBound(test trace.Test) (Window, bool) {
	toward := direction(test)
	if admitsPresent(test) && c.check.Aggregate == "count" && slices.ContainsFunc(c.check.Where, func(p trace.Predicate) bool { return p.Op == "!=" }) {
		toward = -1 // some other row must remain
	} else if c.check.Aggregate == "" && !c.check.Counts && (!test.X.HasLength() && !test.Y.HasLength() || c.act.Verb == state.Insert && isOne(otherSide(test))) {
		return Window{}, false
	} else if !slices.Contains(test.Columns(), "") && c.check.Aggregate != "sum" || test.Relation == trace.Absent {
		return Window{}, false
	}
	if test.Relation == trace.Equal && test.IfFalse && !test.IfTrue {
		toward = 2 // refuses at exactly the bound, from either side
	}
	switch {
	case toward == 0:
	case c.act.Verb == state.Insert && toward > 0 && c.insertsMatch(),
		c.act.Verb == state.Delete && toward != 1 && !c.check.Partial && c.t.Tells(test, c.act),
		c.act.Verb == state.Set && c.changesFiltered() != "" && c.t.Tells(test, c.act):
		return c.window(Bound, "")
	}
	return Window{}, false
}

// isOne marks a length that is compared only to tell none, one and several apart.
func isOne(v *trace.Term) bool {
	text, constant := v.Constant()
	return constant && text == "1"
}

// insertsMatch reports whether the inserted row may be one that the check would have found.
func (c *candidate) insertsMatch() bool {
	return !slices.ContainsFunc(c.check.Where, func(p trace.Predicate) bool {
		set, ok := c.act.Set(p.Column)
		if !ok || p.Op != "=" {
			return false
		}
		if origin, loaded := set.Value.Copies(); loaded && origin.Event != c.check && !set.Value.Varies() && len(p.Value.Origins()) == 0 && isVariable(p) &&
			origin.Event.Query != nil && !slices.ContainsFunc(origin.Event.Where, func(by trace.Predicate) bool { return by.Value.Holds(p.Value) || p.Value.Holds(by.Value) }) {
			return true // the row is about something else that was loaded
		}
		want, wantKnown := p.Value.Constant()
		have, haveKnown := set.Value.Constant()
		return wantKnown && haveKnown && normal(want) != normal(have)
	})
}

// changesFiltered names a column of the check's filter that the act gives a new value.
func (c *candidate) changesFiltered() string {
	for _, set := range c.act.Sets {
		if c.check.Filters(set.Column) && !c.act.IsPrimary(set.Column) && !carried(set) {
			return set.Name
		}
	}
	return ""
}

// carried reports whether an assignment only writes back what was loaded.
func carried(set trace.Assignment) bool {
	origin, copies := set.Value.Copies()
	return copies && origin.Column == set.Column && !set.Relative && !set.Value.Varies()
}

// columnTest is a loaded column that is tested and then changed.
func (c *candidate) columnTest(test trace.Test) (Window, bool) {
	for _, column := range test.Columns() {
		set, ok := c.act.Set(column)
		if !ok || carried(set) || c.act.IsPrimary(column) || ordering.MatchString(column) || !c.sameRow() {
			continue
		}
		toward := direction(test)
		switch revises := set.Value.Revises(trace.Origin{Event: c.check, Column: column}); {
		case c.act.Verb == state.Insert:
			if toward > 0 && otherSide(test).Holds(set.Value) && c.insertsMatch() {
				return c.window(Bound, set.Name) // must beat the best row so far
			}
		case set.Sign != 0 && (toward == set.Sign || set.Sign < 0 && test.Relation == trace.Equal && test.IfFalse && otherSide(test).IsZero()):
			return c.window(Bound, set.Name)
		case revises && toward != 0 && set.Value.Type.Kind == flow.Number:
			return c.window(Bound, set.Name)
		case set.Relative || revises:
		case toward > 0 && test.Strict && trace.Same(otherSide(test), set.Value) && c.t.Tells(test, c.act):
			return c.window(Bound, set.Name)
		case set.Value.IsZero() && set.Value.Type.Kind != flow.Bool && set.Value.Type.Kind != flow.Number && !secret.MatchString(column):
		case falsifies(test, set.Value) && (c.wins(test, set) || c.handsOut(set.Value)):
			return c.window(Claim, set.Name)
		}
	}
	return Window{}, false
}

// wins reports whether being the one to change a column is worth something: more follows from it, or a
// caller is told and the column is one that only one may change.
func (c *candidate) wins(test trace.Test, set trace.Assignment) bool {
	if c.t.Gated(test, c.act) != nil {
		return true
	}
	return c.t.Tells(test, c.act) && !isRemoval(set) && (c.t.Entry.Kind == trace.Exported && trace.Common(c.check, c.act).Depth <= 2 ||
		exclusive.MatchString(set.Column) || slices.ContainsFunc(set.Value.Words(), exclusive.MatchString))
}

// handsOut reports whether the caller is given the very value that was stored, which no other caller would get.
func (c *candidate) handsOut(v *trace.Term) bool {
	_, constant := v.Constant()
	fetched := slices.ContainsFunc(c.t.Events[c.check.Index:c.act.Index], func(e *trace.Event) bool { return e.Kind == trace.Outside })
	return !constant && !fetched && trace.Common(c.check, c.act).Result.Holds(v)
}

// writesOtherRow reports whether nothing ties the row that is written to the one that was read.
func (c *candidate) writesOtherRow() bool {
	return len(c.act.Where) > 0 && !slices.ContainsFunc(c.act.Where, func(p trace.Predicate) bool { return p.Value.From(c.check) || c.check.Filters(p.Column) })
}

// sameRow is false where the two filters show different rows.
func (c *candidate) sameRow() bool {
	for _, read := range c.check.Where {
		for _, written := range c.act.Where {
			if read.Column == written.Column && read.Op == "=" && written.Op == "=" && c.act.IsPrimary(read.Column) &&
				!written.Value.From(c.check) && trace.Differ(read.Value, written.Value) {
				return false
			}
		}
	}
	return true
}

// absentRow is a look-up that finds nothing, before a write that makes a row match it.
func (c *candidate) absentRow(test trace.Test) (Window, bool) {
	if !admitsAbsent(test) || c.act.Twin || c.check.Partial || c.check.Many && !test.Strict || !c.insertsMatch() || c.replaces() || c.createdElsewhere() {
		return Window{}, false
	}
	w, _ := c.window(Absence, "")
	matched := false
	for _, p := range c.check.Where {
		set, written := c.act.Set(p.Column)
		if _, constant := p.Value.Constant(); p.Op == "=" && constant {
			w.Fixed = append(w.Fixed, p.Name)
		} else if p.Op == "=" || p.Op == "in" || p.Op == "like" {
			if w.Key = append(w.Key, p.Name); written && set.Value.IsZero() {
				return Window{}, false
			}
			matched = matched || written && !carried(set) && (c.act.Verb == state.Insert || set.Value.Holds(p.Value) && !c.act.Filters(p.Column))
		} else if p.Op != "=" && p.Op != "null" && p.Op != "notnull" && p.Op != "!=" {
			w.Shape = Bound
		}
	}
	if w.Shape == Bound {
		w.Shape, w.Key = Absence, nil // ranges overlap, which no unique key forbids
	}
	if c.act.Verb == state.Insert && (len(c.act.Sets) == 0 || c.act.Partial || !slices.ContainsFunc(c.check.Where, isVariable)) {
		matched = true
	}
	return w, matched && c.act.Verb != state.Delete
}

// replaces reports whether the insert follows a delete of its forerunner, in one transaction.
func (c *candidate) replaces() bool {
	return c.act.Tx != nil && slices.ContainsFunc(c.t.Before(c.act), func(e *trace.Event) bool { return e.Verb == state.Delete && e.Tx == c.act.Tx })
}

// createdElsewhere reports whether the row only records something that an outside system has just
// made, and would have refused to make twice.
func (c *candidate) createdElsewhere() bool {
	return slices.ContainsFunc(c.t.Events[c.check.Index:c.act.Index], func(e *trace.Event) bool {
		return e.Kind == trace.Outside && creation.MatchString(e.Label) && e.Failed != cond.False && c.t.Together(e, c.act) && !c.t.Meet(c.t.And(c.act.Guard, e.Guard), e.Failed)
	})
}

func isVariable(p trace.Predicate) bool {
	_, constant := p.Value.Constant()
	return !constant && p.Op == "="
}

// claimedRow is a row picked by its state, which the write then changes.
func (c *candidate) claimedRow(test trace.Test) (Window, bool) {
	if !admitsPresent(test) || c.act.Verb != state.Set || !c.sameRow() {
		return Window{}, false
	}
	for _, p := range c.check.Where {
		set, ok := c.act.Set(p.Column)
		if !ok || carried(set) || c.act.IsPrimary(p.Column) {
			continue
		}
		was, wasKnown := p.Value.Constant()
		now, nowKnown := set.Value.Constant()
		leaves := p.Op == "null" && !set.Value.IsZero() || p.Op == "=" && wasKnown && nowKnown && normal(was) != normal(now)
		if set.Sign != 0 && (p.Op == ">" || p.Op == ">=") == (set.Sign < 0) && p.Op != "=" {
			return c.window(Bound, set.Name)
		}
		if leaves && (trace.Common(c.check, c.act).Result.From(c.check) && !c.check.Many && !isRemoval(set) || c.check.Many && c.t.Under(trace.Common(c.check, c.act).Result, c.act.Guard).HoldsRows(c.check) || c.wins(test, set)) {
			return c.window(Claim, set.Name)
		}
	}
	return Window{}, false
}

// consumedRow is a row that is found by a secret, deleted, and honoured.
func (c *candidate) consumedRow(test trace.Test) (Window, bool) {
	if !admitsPresent(test) || c.act.Verb != state.Delete || !slices.ContainsFunc(c.check.Where, func(p trace.Predicate) bool { return secret.MatchString(p.Column) }) {
		return Window{}, false
	}
	call, gated := trace.Common(c.check, c.act), c.t.Gated(test, c.act)
	honoured := gated != nil && gated.Kind == trace.Write || c.t.Under(call.Result, c.t.Succeeding(c.act.Guard)).From(c.check) && call.Distance(c.act) <= 1
	if honoured && c.t.Meet(c.t.Succeeding(c.act.Guard), c.t.Succeeds(call)) {
		return c.window(Claim, "")
	}
	return Window{}, false
}

// derivedValue is a written value that is computed from the one read. It needs no branch.
func (c *candidate) derivedValue() (Window, bool) {
	for _, set := range c.act.Sets {
		for _, origin := range set.Value.Origins() {
			if origin.Event != c.check || set.Relative || ordering.MatchString(set.Column) {
				continue
			}
			counted := c.check.Aggregate == "max" || origin.Column == "" && set.Value.Revises(origin)
			if c.act.Verb == state.Insert && (counted || origin.Column == set.Column && set.Value.Increments(origin)) {
				w, _ := c.window(Sequence, set.Name)
				for _, p := range c.check.Where {
					if isVariable(p) {
						w.Key = append(w.Key, p.Name)
					}
				}
				w.Key = append(w.Key, set.Name)
				return w, true
			}
			if c.act.Verb == state.Set && origin.Column == set.Column && set.Value.Revises(origin) && c.sameRow() && c.check.Aggregate == "" {
				if c.writesOtherRow() {
					return c.window(Sequence, set.Name)
				}
				return c.window(Revision, set.Name)
			}
		}
	}
	return Window{}, false
}
