package window

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// closedByDatabase reports whether the database turns the race into a wait or an error.
func (c *candidate) closedByDatabase(w *Window) bool {
	if c.isolated(w) || c.conditional(w) || w.Shape != Absence && w.Shape != Sequence && (w.Column != "" || w.Shape != Bound) && ownRow(c.t, c.check) {
		c.settled = w.Shape != Revision
		return true
	}
	return c.constrained(w)
}

// ownRow reports whether e is about a row that its own trace has just inserted, and that nobody else knows yet.
func ownRow(t *trace.Trace, e *trace.Event) bool {
	return e.Index >= 0 && slices.ContainsFunc(t.Before(e), func(insert *trace.Event) bool {
		return insert.Verb == state.Insert && !insert.Upsert && t.Implies(t.Succeeding(e.Guard), t.Succeeding(insert.Guard)) &&
			(insert.Tx != nil && insert.Tx == e.Tx || slices.ContainsFunc(e.Where, func(p trace.Predicate) bool { return p.Value.From(insert) }))
	})
}

// Snapshots reports whether a transaction's plain reads may all see the moment of its first.
func Snapshots(tx, statement *trace.Event) bool {
	return tx.Isolation == sqltext.RepeatableRead || tx.Isolation == sqltext.DefaultIsolation && statement.Runs(schema.MySQL)
}

// FirstRead finds the plain read that fixes tx's snapshot before e, or nil.
func FirstRead(t *trace.Trace, tx, e *trace.Event) *trace.Event {
	for _, earlier := range t.Events[max(tx.Index, 0):e.Index] {
		if earlier.Tx != tx || !earlier.IsAccess() || !t.Together(earlier, e) {
			continue
		}
		// PostgreSQL takes its snapshot at the first statement of any kind.
		if earlier.Kind == trace.Read && earlier.RowLock == sqltext.NoLock || tx.Isolation == sqltext.RepeatableRead && earlier.Runs(schema.Postgres) {
			return earlier
		}
	}
	return nil
}

// isolated reports whether a transaction, with its level and its row locks, holds both halves.
func (c *candidate) isolated(w *Window) bool {
	tx := c.check.Tx
	if tx == nil || tx != c.act.Tx {
		return false
	}
	onlyOn := func(engine schema.Engine) bool {
		return c.act.Engines != 0 && c.act.Engines&^(engine|schema.SQLite) == 0
	}
	sameRow := c.act.Verb != state.Insert && w.Shape != Absence && (w.Column != "" || w.Shape != Bound)
	switch {
	case tx.Isolation == sqltext.Serializable, onlyOn(schema.SQLite):
		return true
	case sameRow && (tx.Isolation == sqltext.RepeatableRead && onlyOn(schema.Postgres) || c.act.IsDocument()):
		return true
	case c.check.RowLock == sqltext.ForUpdate && (c.act.Verb != state.Insert && w.Shape != Absence || onlyOn(schema.MySQL)):
		return true
	case c.check.RowLock == sqltext.ForShare && sameRow:
		return true // the second writer deadlocks
	case c.check.RowLock == sqltext.ForUpdate:
		w.Only = "PostgreSQL"
	}
	for _, e := range c.t.Events[max(tx.Index, 0):c.check.Index] {
		if e.Tx != tx || !locksRow(e) || e.Kind == trace.Write && !c.concerns(e) || !c.t.Meet(c.t.Succeeding(e.Guard), c.act.Guard) || e.Kind == trace.Read && c.t.Implies(c.act.Guard, e.Missing) {
			continue
		}
		if c.check.RowLock != sqltext.NoLock || !Snapshots(tx, c.act) {
			return true
		}
		stale := FirstRead(c.t, tx, e) != nil || tx.Isolation == sqltext.RepeatableRead && onlyOn(schema.Postgres) && e.Kind == trace.Read
		if !stale || e.Kind == trace.Write && tx.Isolation == sqltext.RepeatableRead && onlyOn(schema.Postgres) {
			return true
		}
		if tx.Isolation == sqltext.DefaultIsolation && !onlyOn(schema.MySQL) {
			w.Only = "MySQL"
		}
	}
	return false
}

// concerns reports whether an earlier write is to a row that rivals need too: it is made beside the check, or by one of its values.
func (c *candidate) concerns(write *trace.Event) bool {
	return trace.Common(write, c.check).Depth >= trace.Common(c.check, c.act).Depth-1 || slices.ContainsFunc(write.Where, func(p trace.Predicate) bool {
		return isVariable(p) && slices.ContainsFunc(c.check.Where, func(q trace.Predicate) bool { return trace.Same(p.Value, q.Value) })
	})
}

func locksRow(e *trace.Event) bool {
	if !e.IsAccess() || e.Query == nil {
		return false
	}
	return e.RowLock == sqltext.ForUpdate || e.Verb == state.Set || e.Upsert || e.Partial && e.Resource.Name == ""
}

// constrained reports whether a key or a CHECK makes the second write fail.
func (c *candidate) constrained(w *Window) bool {
	table := c.act.Schema
	if w.Shape == Bound && w.Column != "" && table != nil {
		set, _ := c.act.Set(schema.Canon(w.Column))
		return set.Relative && slices.ContainsFunc(table.Checks, func(check schema.Check) bool { return hasColumn(check.Columns, set.Column) })
	}
	if w.Shape != Absence && w.Shape != Sequence {
		return false
	}
	if c.act.Upsert && c.act.Verb == state.Insert || table != nil && table.Exclusion {
		return true
	}
	pinned := func(column string) bool {
		column = schema.Canon(column)
		if column == schema.Canon(w.Column) {
			return true
		}
		if slices.ContainsFunc(c.check.Where, func(p trace.Predicate) bool {
			return p.Column == column && (p.Op == "=" || p.Op == "in" || p.Op == "like" || p.Op == "null") || p.Op == "other" && slices.Contains(p.Mentions, column)
		}) {
			return true
		}
		set, ok := c.act.Set(column)
		_, constant := set.Value.Constant()
		return ok && constant && !c.act.IsPrimary(column)
	}
	if table == nil || len(table.Columns) == 0 && len(table.Keys) == 0 {
		return pinned("id") || c.act.ExpectsDuplicate
	}
	if table.PrimaryKey() == nil && pinned("id") || !c.act.Migrated && c.act.ExpectsDuplicate {
		return true
	}
	return slices.ContainsFunc(table.Keys, func(key schema.Key) bool {
		return len(key.Columns) > 0 && !slices.ContainsFunc(key.Columns, func(column string) bool { return !pinned(column) }) && c.covers(key)
	})
}

func hasColumn(columns []string, column string) bool {
	return slices.ContainsFunc(columns, func(name string) bool { return schema.Canon(name) == column })
}

// covers reports whether the written row is shown to lie within a key, which may be partial.
func (c *candidate) covers(key schema.Key) bool {
	var row schema.Row
	passes := func(column, op string, v *trace.Term) { row.Passes = append(row.Passes, Condition(column, op, v)) }
	for _, p := range c.check.Where { // A row that the check would not find makes no race.
		passes(p.Column, p.Op, p.Value)
	}
	for _, set := range c.act.Sets {
		passes(set.Column, "=", set.Value)
	}
	if c.act.Verb == state.Insert && !c.act.Partial {
		row.Passes = append(row.Passes, c.act.Schema.Omitted(func(column string) bool {
			_, set := c.act.Set(schema.Canon(column))
			return set
		})...)
	}
	return key.Covers(row)
}

// Condition restates a comparison of a column with a value of the program. The value is no literal unless it is constant.
func Condition(column, op string, v *trace.Term) sqltext.Predicate {
	p := sqltext.Predicate{Column: column, Op: op}
	if p.Value.Literal, p.Value.IsLiteral = v.Constant(); !p.Value.IsLiteral {
		return p
	}
	for v.Op == trace.OpBoxed {
		v = v.Args[0]
	}
	p.Value.IsString = v.Type.Kind == flow.String
	if p.Value.Literal == "null" { // the zero value of any type
		zero, scalar := map[flow.Kind]string{flow.String: "", flow.Number: "0", flow.Bool: "false"}[v.Type.Kind]
		switch {
		case scalar:
			p.Value.Literal = zero
		case op == "=":
			p.Op = "null"
		}
	}
	return p
}

// conditional reports whether the write repeats the test, or tests a version, and the code minds if it fails.
func (c *candidate) conditional(w *Window) bool {
	if c.act.Verb == state.Insert {
		return len(c.act.Guards) > 0 && !c.act.Runs(schema.Postgres)
	}
	if c.act.Verb == state.Delete && w.Shape == Claim {
		return c.t.Heeded(c.act)
	}
	column := schema.Canon(w.Column)
	retests := slices.ContainsFunc(c.act.Where, func(p trace.Predicate) bool {
		set, written := c.act.Set(p.Column)
		return column != "" && (p.Column == column || slices.Contains(p.Mentions, column)) ||
			!c.act.IsPrimary(p.Column) && (written && !carried(set) && !trace.Same(set.Value, p.Value) || p.Value.From(c.check) && version.MatchString(p.Column))
	})
	if !retests {
		return false
	}
	if c.t.Heeded(c.act) || c.act.Tested() && c.act.Loop != nil && c.act.Loop == c.check.Loop { // the loser tries again
		return true
	}
	// Unheeded, the loser changes no row, which is harmless unless it goes on as if it had won.
	return w.Shape != Revision && !slices.ContainsFunc(c.t.Tests(c.check, c.act), func(test trace.Test) bool {
		return test.Relation != trace.Absent && c.matters(test) || c.t.Gated(test, c.act) != nil
	})
}

// Guarded finds the count or the look-up of its own table on which an INSERT ... SELECT depends, where that can race.
func Guarded(p *engine.Program, t *trace.Trace, act *trace.Event) (Window, bool) {
	if act.Verb != state.Insert || act.Query == nil || act.Upsert || !act.Runs(schema.Postgres) {
		return Window{}, false
	}
	for _, guard := range act.Guards {
		counts := slices.ContainsFunc(guard.Outputs, func(out sqltext.Output) bool { return out.Aggregate == "count" || out.Aggregate == "sum" })
		if schema.CanonTable(guard.Table) != act.Resource.Name || !counts {
			continue
		}
		w := Window{Check: act, Act: act, Shape: Bound, Only: "PostgreSQL"}
		return w, !(&candidate{Program: p, t: t, check: act, act: act}).isolated(&w)
	}
	return Window{}, false
}
