package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

// One SELECT may ask about several tables. Each gets a read of its own, where the code can tell what it has found:
//
//	SELECT cap, (SELECT count(*) FROM seats WHERE event_id = e.id) FROM events e     the second output is the count's
//	SELECT u.* FROM users u JOIN logins l ON l.user_id = u.id WHERE l.name = ?       a user is found only if a login is
//	SELECT * FROM orders WHERE id NOT IN (SELECT order_id FROM invoices)             an order is found only if no invoice is

// computation holds what the formulas among a statement's outputs are worked out from.
type computation struct {
	arguments []*interp.Value
	reads     map[*sqltext.Statement]*trace.Event
}

// exclusion is a NOT IN or a NOT EXISTS on a subquery, with the arguments of its text.
type exclusion struct {
	sqltext.Predicate
	arguments []*interp.Value
}

func exclusionsIn(predicates []sqltext.Predicate, arguments []*interp.Value) (found []exclusion) {
	for _, p := range predicates {
		if p.Sub != nil && (p.Op == "notexists" || (p.Op == "notin" && p.Column != "" && len(p.Sub.Outputs) == 1)) {
			found = append(found, exclusion{p, arguments})
		}
	}
	return found
}

// noteExclusions keeps those of a builder's condition.
func (m *Host) noteExclusions(st *statement, args []*interp.Value) {
	if text := m.spellSQL(args[0]); m.isText(args[0]) && strings.Contains(strings.ToLower(text), "select") {
		st.exclusions = append(st.exclusions, exclusionsIn(sqltext.ParseWhere(text), args[1:])...)
	}
}

// statementEvents records a statement, and the reads of other tables that it makes for its result.
func (m *Host) statementEvents(st *statement, tx *trace.Event) *trace.Event {
	var e *trace.Event
	// PostgreSQL has taken the statement's snapshot by the time that it gets the row's lock.
	snapshotFirst := st.RowLock != sqltext.NoLock && m.describe(st).engines&^schema.Postgres == 0
	if !snapshotFirst {
		e = m.tableEvent(st, tx)
	}
	c := computation{arguments: st.arguments}
	var reads []*trace.Event
	for _, out := range st.Outputs {
		for _, leaf := range out.Formula.Leaves() {
			if leaf.Read != nil && isNamedTable(leaf.Read) && c.reads[leaf.Read] == nil {
				if c.reads == nil {
					c.reads = map[*sqltext.Statement]*trace.Event{}
				}
				c.reads[leaf.Read] = m.tableEvent(m.correlated(leaf.Read, st.arguments, st, e), tx)
				reads = append(reads, c.reads[leaf.Read])
			}
		}
	}
	if snapshotFirst {
		e = m.tableEvent(st, tx)
	}
	if slices.ContainsFunc(st.Outputs, func(out sqltext.Output) bool { return !out.Formula.IsPlain() }) {
		if m.computations == nil {
			m.computations = map[*trace.Event]computation{}
		}
		m.computations[e] = c
	}
	for _, read := range slices.Concat(reads, m.seekJoined(st, e), m.exclude(st, e)) {
		read.Failed = m.Failed(e)
	}
	return e
}

func isNamedTable(s *sqltext.Statement) bool { return s.Table != "" && s.Table != sqltext.Hole }

// seekJoined records the reads of joined tables that must find a row for e to find one.
func (m *Host) seekJoined(st *statement, e *trace.Event) (reads []*trace.Event) {
	own := slices.DeleteFunc(slices.Clone(st.Where), func(p trace.Predicate) bool { return p.Joined || p.Op == "null" })
	isPicked := slices.ContainsFunc(own, func(p trace.Predicate) bool { return p.Op == "=" && !p.Value.IsConstant() })
	missing := cond.False
	for _, joined := range st.sought {
		sought := *joined
		if !isPicked { // the joined row says which of its own rows is meant, and not the other way round
			sought.Where = slices.DeleteFunc(slices.Clone(sought.Where), func(p sqltext.Predicate) bool { return p.Outer != "" })
		}
		read := m.tableEvent(m.correlated(&sought, st.arguments, st, e), e.Tx)
		reads, missing = append(reads, read), m.Or(missing, m.Missing(read))
	}
	if reads != nil && len(own) > 0 {
		missing = m.Or(m.Missing(e), missing)
	}
	if reads != nil {
		e.Missing = missing
	}
	return reads
}

// exclude records the reads that must find nothing for e to find a row.
func (m *Host) exclude(st *statement, e *trace.Event) (reads []*trace.Event) {
	if e.Kind != trace.Read || e.Aggregate != "" {
		return nil
	}
	excluded := cond.False
	for _, x := range st.exclusions {
		if !isNamedTable(x.Sub) {
			continue
		}
		sub := m.correlated(x.Sub, x.arguments, st, e)
		if x.Op == "notin" {
			sub.Where = append(sub.Where, predicate(x.Sub.Outputs[0].Column, "=", m.outerColumn(st, e, x.Column)))
		}
		sub.Outputs = nil
		read := m.tableEvent(sub, e.Tx)
		reads, excluded = append(reads, read), m.Or(excluded, m.Missing(read).Not())
	}
	if reads != nil {
		e.Missing = m.Or(m.Missing(e), excluded)
	}
	return reads
}

// correlated is a subquery, in which a column of the outer statement has the value that it has there. row is that one's read, or nil.
func (m *Host) correlated(s *sqltext.Statement, arguments []*interp.Value, outer *statement, row *trace.Event) *statement {
	own := *s
	own.Where = slices.DeleteFunc(slices.Clone(s.Where), func(p sqltext.Predicate) bool { return p.Outer != "" })
	sub := m.bound(&own, &statement{library: outer.library, arguments: arguments, Query: trace.Query{Engines: outer.Engines}})
	for _, p := range s.Where {
		if p.Outer != "" {
			sub.Where = append(sub.Where, predicate(p.Column, p.Op, m.outerColumn(outer, row, p.Outer)))
		}
	}
	return sub
}

// outerColumn is the value by which a statement picks its row in a column, or else what that row has there. row may be nil.
func (m *Host) outerColumn(st *statement, row *trace.Event, name string) *trace.Term {
	column := canon(name)
	if i := slices.IndexFunc(st.Where, func(p trace.Predicate) bool { return p.Column == column && p.Op == "=" && !p.Joined }); i >= 0 {
		return st.Where[i].Value
	}
	if row == nil {
		return m.Term(m.Unknown(flow.Unknown))
	}
	return m.Term(m.NewValue(interp.Value{Op: trace.OpResult, Type: flow.Unknown, Event: row, Text: column, Origins: originIn(row, column)}))
}

// goOperators spells the operators of formulas that Go writes in another way.
var goOperators = map[string]string{"=": "=="}

// compute is the value of type t that a formula among e's outputs gives.
func (m *Host) compute(e *trace.Event, f *sqltext.Formula, t *flow.Type) *interp.Value {
	operand := func(i int, t *flow.Type) *interp.Value { return m.compute(e, f.Operands[i], t) }
	holds := func(i int) cond.Cond { return m.Truth(operand(i, interp.BoolType)) }
	switch f.Op {
	case "":
		return m.computeLeaf(e, f, t)
	case "+", "-", "*":
		return m.Binary(f.Op, interp.NumberType, operand(0, interp.NumberType), operand(1, interp.NumberType))
	case "not":
		return m.Boolean(holds(0).Not())
	case "and":
		return m.Boolean(m.And(holds(0), holds(1)))
	case "or":
		return m.Boolean(m.Or(holds(0), holds(1)))
	case "null", "notnull":
		return m.Boolean(m.Truth(operand(0, nullable)) ^ cond.Of(f.Op == "null"))
	}
	compared := interp.NumberType
	if f.Operands[0].Value.IsString || f.Operands[1].Value.IsString {
		compared = interp.StringType
	}
	return m.Binary(cmp.Or(goOperators[f.Op], f.Op), interp.BoolType, operand(0, compared), operand(1, compared))
}

// nullable is the type of a column of which only its being null is asked.
var nullable = &flow.Type{Kind: flow.Pointer, Elem: flow.Unknown}

func (m *Host) computeLeaf(e *trace.Event, f *sqltext.Formula, t *flow.Type) *interp.Value {
	c := m.computations[e]
	switch {
	case c.reads[f.Read] != nil:
		return m.output(c.reads[f.Read], 0, t)
	case f.Read != nil:
		return m.Unknown(t, m.NewValue(interp.Value{Op: trace.OpResult, Type: t, Event: e, Origins: originIn(e, "")}))
	case f.Column == "" && f.Aggregate == "":
		return m.evaluate(f.Value, c.arguments).Unboxed()
	}
	return plainOutput(e, sqltext.Output{Column: f.Column, Aggregate: f.Aggregate}, t)
}
