package model

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// applyAssignment reads the clauses that give columns their values.
func (m *Host) applyAssignment(st *statement, clause catalog.Clause, args []*interp.Value) {
	switch clause {
	case catalog.Assign:
		switch {
		case m.isText(args[0]) && strings.Contains(m.spellSQL(args[0]), "="):
			m.applyAssignment(st, catalog.AssignText, args)
		case len(args) > 1:
			st.Sets = append(st.Sets, m.assignment(m.columnName(args[0]), args[1]))
		default:
			st.record = args[0]
		}
	case catalog.AssignTerms:
		if st.verb == state.Set && len(st.Outputs) == len(args) { // the values of the columns that were listed
			st.values = args
			return
		}
		for _, arg := range args {
			if m.termStep(arg) != nil {
				st.Sets = append(st.Sets, m.assignment(m.termColumn(arg), arg))
			} else if sets := len(st.Sets); m.isText(arg) {
				m.applyAssignment(st, catalog.AssignText, []*interp.Value{arg})
				st.Partial = st.Partial || len(st.Sets) == sets
			} else {
				st.Partial = true
			}
		}
	case catalog.AssignExpr:
		if name := m.columnName(args[0]); len(args) > 1 && m.isText(args[1]) {
			st.Sets = append(st.Sets, m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(args[1])), args[2:]))
		} else if len(args) > 1 {
			st.Sets = append(st.Sets, m.assignment(name, args[1]))
		}
	case catalog.AssignText:
		for _, set := range sqltext.ParseSets(m.spellSQL(args[0])) {
			st.Sets = append(st.Sets, m.bindAssignment(set, args[1:]))
		}
	case catalog.AssignPairs:
		pairs := m.assignedPairs(st.library, args)
		st.Sets, st.Partial = append(st.Sets, pairs.Sets...), st.Partial || pairs.Partial
	case catalog.Increment, catalog.Decrement:
		sign := 1
		if clause == catalog.Decrement {
			sign = -1
		}
		name := m.columnName(args[0])
		set := trace.Assignment{Column: canon(name), Name: name, Relative: true}
		set.Sign, set.Value = m.Signed(sign, slices.Concat(args, []*interp.Value{nil})[1])
		st.Sets = append(st.Sets, set)
	case catalog.Operators:
		m.applyOperators(st, args[0])
	}
}

// assignedPairs reads gorm's assignments: structs of a column and a value, lists of those, and what its helpers make of a map or of names.
func (m *Host) assignedPairs(library *catalog.Library, args []*interp.Value) *statement {
	st := &statement{library: library}
	for _, arg := range m.flatten(args) {
		switch pair := m.Likely(arg); pair.Op {
		case trace.OpZero:
		case trace.OpStruct:
			name := m.columnOf(m.FieldOf(pair, "Column", flow.Unknown))
			st.Sets = append(st.Sets, m.assignment(name, m.FieldOf(pair, "Value", flow.Unknown)))
		case trace.OpHandle:
			made := m.statementOf(handleIn(pair), library)
			if st.conflict.inserted = append(st.conflict.inserted, made.conflict.inserted...); made.record != nil {
				st.Sets = append(st.Sets, m.recordSets(made)...)
			}
		default:
			st.Partial = true
		}
	}
	return st
}

// expression gives the text and the arguments of a struct such as gorm's clause.Expr, or else nil.
func (m *Host) expression(v *interp.Value) []*interp.Value {
	if v = m.Likely(v); v.Op != trace.OpStruct || v.Type.Base() != "Expr" || m.Program.LibraryOf(v.Type) == nil {
		return nil
	}
	return append([]*interp.Value{m.FieldOf(v, "SQL", interp.StringType)}, m.flatten([]*interp.Value{m.FieldOf(v, "Vars", flow.Unknown)})...)
}

// assignment sets a column to a value, which may be a library's expression such as gorm.Expr.
func (m *Host) assignment(name string, v *interp.Value) trace.Assignment {
	if expr := m.Likely(v); expr.Op == trace.OpHandle && handleIn(expr).last != nil && len(handleIn(expr).last.args) > 0 {
		if set, ok := m.changed(name, handleIn(expr).last); ok {
			return set
		}
		args := handleIn(expr).last.args
		return m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(args[0])), args[1:])
	}
	if expr := m.expression(v); expr != nil {
		return m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(expr[0])), expr[1:])
	}
	if t := m.Narrow(v).Type; m.Program.LibraryOf(t) != nil && m.Program.LibraryOf(t).RawText == t.Base() {
		return m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(v)), nil)
	}
	return trace.Assignment{Column: canon(name), Name: name, Value: m.Frozen(v)}
}

func (m *Host) applyOperators(st *statement, document *interp.Value) {
	operators, complete := m.document(document)
	st.Partial = st.Partial || !complete
	for _, operator := range operators {
		fields, _ := m.document(operator.Value)
		if operator.Key == "$set" && fields == nil {
			st.record = operator.Value
			m.useModel(st, operator.Value)
		}
		for _, field := range fields {
			set := m.assignment(field.Key, field.Value)
			switch set.Relative = operator.Key != "$set" && operator.Key != "$unset" && operator.Key != "$currentDate"; operator.Key {
			case "$setOnInsert": // it changes no document that was read
				continue
			case "$unset":
				set.Value = m.Term(interp.NilValue)
			case "$currentDate":
				set.Value = m.Term(m.now(flow.Unknown))
			case "$inc":
				set.Sign, set.Value = m.Signed(1, field.Value)
			case "$push":
				set.Sign, set.Value = m.Signed(1, interp.OneNumber)
			}
			st.Sets = append(st.Sets, set)
		}
	}
}
