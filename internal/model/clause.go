package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

func (m *Host) applyStep(st *statement, clause catalog.Clause, args []*interp.Value) {
	switch clause {
	case catalog.AllColumns:
		st.all = true
	case catalog.NonZero:
		st.skipsZero = true
	case catalog.Forced:
		st.forced, st.allBools = append(st.forced, m.columnNames(args)...), st.allBools || len(args) == 0
	case catalog.Unversioned:
		st.unversioned = true
	case catalog.ForUpdate:
		st.RowLock = sqltext.ForUpdate
	case catalog.ForShare:
		st.RowLock = sqltext.ForShare
	case catalog.Conflict:
		st.Upsert = true
		st.overwritesAll = len(args) > 0 && strings.Contains(strings.ToUpper(m.spellSQL(args[0])), "UPDATE") && st.library.ORM == schema.Bun
	case catalog.WhereKey:
		if st.byKey = len(args) == 0; !st.byKey {
			st.Where = append(st.Where, trace.Predicate{Column: primaryKey, Op: "=", Value: m.Frozen(args[0])})
		}
	case catalog.Arguments:
		st.arguments = args
	default:
		if len(args) > 0 {
			m.applyArguments(st, clause, args)
		}
	}
}

func (m *Host) applyArguments(st *statement, clause catalog.Clause, args []*interp.Value) {
	first := m.Narrow(args[0])
	switch clause {
	case catalog.Raw:
		st.raw, st.arguments = first, args[1:]
	case catalog.From:
		if m.isText(first) {
			st.table = sqltext.ParseTable(m.spellSQL(first))
		} else if parts := m.flatten(args[:1]); len(parts) > 0 && m.isText(parts[len(parts)-1]) { // a schema, then the table
			st.table = sqltext.ParseTable(m.spellSQL(parts[len(parts)-1]))
		} else {
			m.useModel(st, first)
		}
	case catalog.Subject:
		st.subject = first
		fallthrough
	case catalog.Model:
		st.keyed = first
		m.useModel(st, first)
	case catalog.Into, catalog.Example:
		if st.into = args; st.model == nil {
			m.useModel(st, first)
		}
		if clause == catalog.Example && m.isRecord(m.typeOf(first)) {
			st.Where = append(st.Where, m.conditions(st, args[:1])...)
		}
	case catalog.Record:
		if st.record = first; st.model == nil {
			m.useModel(st, first)
		}
	case catalog.Where:
		st.Where = append(st.Where, m.conditions(st, args)...)
	case catalog.WhereOther:
		other := trace.Predicate{Op: "other"}
		for _, p := range m.conditions(st, args) {
			other.Mentions = append(append(other.Mentions, p.Column), p.Mentions...)
		}
		st.Where = append(st.Where, other)
	case catalog.WhereField:
		st.Where = append(st.Where, m.fieldCondition(args))
	case catalog.WhereIn:
		st.Where = append(st.Where, predicate(m.columnName(first), "in", m.Term(m.Opaque(flow.Unknown, "", args[1:]))))
	case catalog.Columns:
		m.applyColumns(st, args)
	case catalog.Omit:
		st.omit = append(st.omit, m.columnNames(args)...)
		if slices.ContainsFunc(m.flatten(args), func(name *interp.Value) bool { return m.spellSQL(name) == sqltext.Hole }) {
			st.omitsUnknown = true
			m.applyColumns(st, []*interp.Value{interp.Unknown(interp.StringType)})
		}
	case catalog.Sum:
		st.Outputs = []sqltext.Output{{Column: m.columnName(first), Aggregate: "sum"}}
	case catalog.Values:
		if st.values = args; len(args) == 1 && len(st.Outputs) > 1 { // a row as a list
			st.values = m.flatten(args)
		}
	case catalog.Suffix:
		st.applySuffix(strings.ToUpper(m.spellSQL(first)))
	case catalog.Options:
		m.applyOptions(st, args)
	default:
		m.applyAssignment(st, clause, args)
	}
}

func (m *Host) isText(v *interp.Value) bool {
	likely := m.Likely(v)
	return likely.Type.Kind == flow.String || m.Narrow(v).Type.Kind == flow.String
}

var bareName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// parseColumns reads a builder's list of columns. Builders quote a lone name, so it may be a word of SQL.
func parseColumns(text string) []sqltext.Output {
	if bareName.MatchString(text) {
		return []sqltext.Output{{Column: text}}
	}
	return sqltext.ParseOutputs(text)
}

func (m *Host) columnName(v *interp.Value) string {
	if outputs := parseColumns(m.spellSQL(v)); len(outputs) == 1 && outputs[0].Column != sqltext.Hole {
		return outputs[0].Column
	}
	return ""
}

func (m *Host) flatten(args []*interp.Value) []*interp.Value {
	var flat []*interp.Value
	for _, arg := range args {
		if list := m.Likely(arg); list.Op == trace.OpAddr && (list.Cell.Type.Kind == flow.Slice || list.Cell.Type.Kind == flow.Array) {
			items, _ := m.Elements(list)
			flat = append(flat, items...)
		} else {
			flat = append(flat, arg)
		}
	}
	return flat
}

func (m *Host) columnNames(args []*interp.Value) []string {
	var names []string
	for _, arg := range m.flatten(args) {
		for _, output := range parseColumns(m.spellSQL(arg)) {
			names = append(names, canon(output.Column))
		}
	}
	return names
}

func (m *Host) applyColumns(st *statement, args []*interp.Value) {
	for _, arg := range m.flatten(args) {
		text := m.spellSQL(arg)
		st.Partial = st.Partial || text == sqltext.Hole
		for _, output := range parseColumns(text) {
			st.Outputs = append(st.Outputs, output)
			if output.Column == "*" && output.Aggregate == "" {
				st.all = true
			} else {
				st.columns = append(st.columns, canon(output.Column))
				listed := cond.True
				if optional := m.Narrow(arg); optional.Op == trace.OpChoice && optional.Args[1] == interp.EmptyText {
					listed = optional.Cond
				}
				st.listed[canon(output.Column)] = m.Either(st.listed[canon(output.Column)], listed, cond.True)
			}
		}
	}
}

func (st *statement) applySuffix(text string) {
	switch {
	case strings.Contains(text, "CONFLICT") || strings.Contains(text, "DUPLICATE") || strings.Contains(text, "IGNORE"):
		st.Upsert = true
	case strings.Contains(text, "UPDATE"):
		st.RowLock = sqltext.ForUpdate
	case strings.Contains(text, "SHARE"):
		st.RowLock = sqltext.ForShare
	}
}

func (m *Host) applyOptions(st *statement, options []*interp.Value) {
	for _, option := range options {
		value := m.Likely(option)
		if value.Op == trace.OpAddr {
			value = m.Peek(value.Cell)
		}
		switch cmp.Or(m.Narrow(option).Type.Deref().Base(), value.Type.Base()) {
		case "Locking":
			if st.applySuffix(strings.ToUpper(m.spellSQL(m.FieldOf(value, "Strength", interp.StringType)))); st.RowLock == sqltext.NoLock {
				st.RowLock = sqltext.ForUpdate
			}
		case "Returning":
			st.refills = true
		case "Session":
			st.associations = m.Likely(m.FieldOf(value, "FullSaveAssociations", interp.BoolType)).Text == "true"
		case "OnConflict", "Insert":
			st.Upsert, st.overwritesAll = true, m.Likely(m.FieldOf(value, "UpdateAll", interp.BoolType)).Text == "true"
		}
	}
}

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
		st.overwritesAll = false
		for _, set := range sqltext.ParseSets(m.spellSQL(args[0])) {
			st.Sets = append(st.Sets, m.bindAssignment(set, args[1:]))
		}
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

// assignment sets a column to a value, which may be a library's expression such as gorm.Expr.
func (m *Host) assignment(name string, v *interp.Value) trace.Assignment {
	if expr := m.Likely(v); expr.Op == trace.OpHandle && handleIn(expr).last != nil && len(handleIn(expr).last.args) > 0 {
		if set, ok := m.changed(name, handleIn(expr).last); ok {
			return set
		}
		args := handleIn(expr).last.args
		return m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(args[0])), args[1:])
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
			if set.Relative = operator.Key != "$set" && operator.Key != "$setOnInsert"; operator.Key == "$inc" {
				set.Sign, set.Value = m.Signed(1, field.Value)
			}
			st.Sets = append(st.Sets, set)
		}
	}
}

// document lists the members of a map, or of a slice of keys and values such as bson.D.
func (m *Host) document(v *interp.Value) (entries []interp.MapEntry, complete bool) {
	if v = m.Likely(v); v.Op != trace.OpAddr {
		return nil, false
	}
	if v.Cell.Type.Kind == flow.Map {
		return m.Entries(v.Cell)
	}
	if v.Cell.Type.Kind != flow.Slice && v.Cell.Type.Kind != flow.Array {
		return nil, false
	}
	items, complete := m.Elements(v)
	for _, item := range items {
		if item = m.Likely(item); item.Op == trace.OpStruct && slices.Contains(item.Names(), "Key") {
			key := m.spellSQL(m.FieldOf(item, "Key", interp.StringType))
			entries = append(entries, interp.MapEntry{Key: key, Value: m.FieldOf(item, "Value", flow.Unknown)})
		}
	}
	return entries, complete
}
