package effects

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

func (m *machine) applyStep(st *statement, clause catalog.Clause, args []*Value) {
	switch clause {
	case catalog.AllColumns:
		st.all = true
	case catalog.NonZero:
		st.skipsZero = true
	case catalog.ForUpdate:
		st.RowLock = sqltext.ForUpdate
	case catalog.ForShare:
		st.RowLock = sqltext.ForShare
	case catalog.Conflict:
		st.Upsert = true
		st.overwritesAll = len(args) > 0 && strings.Contains(strings.ToUpper(m.spellSQL(args[0])), "UPDATE") && st.library.ORM == schema.Bun
	case catalog.WhereKey:
		if st.byKey = len(args) == 0; !st.byKey {
			st.Where = append(st.Where, Predicate{Column: primaryKey, Op: "=", Value: m.frozen(args[0])})
		}
	case catalog.Arguments:
		st.arguments = args
	default:
		if len(args) > 0 {
			m.applyArguments(st, clause, args)
		}
	}
}

func (m *machine) applyArguments(st *statement, clause catalog.Clause, args []*Value) {
	first := m.narrow(args[0])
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
		if clause == catalog.Example {
			st.Where = append(st.Where, m.conditions(st, args[:1])...)
		}
	case catalog.Record:
		if st.record = first; st.model == nil {
			m.useModel(st, first)
		}
	case catalog.Where:
		st.Where = append(st.Where, m.conditions(st, args)...)
	case catalog.WhereOther:
		other := Predicate{Op: "other"}
		for _, p := range m.conditions(st, args) {
			other.Mentions = append(append(other.Mentions, p.Column), p.Mentions...)
		}
		st.Where = append(st.Where, other)
	case catalog.WhereField:
		st.Where = append(st.Where, m.fieldCondition(args))
	case catalog.WhereIn:
		st.Where = append(st.Where, predicate(m.columnName(first), "in", m.opaque(flow.Unknown, "", args[1:])))
	case catalog.Columns:
		m.applyColumns(st, args)
	case catalog.Omit:
		st.omit = append(st.omit, m.columnNames(args)...)
		if slices.ContainsFunc(m.flatten(args), func(name *Value) bool { return m.spellSQL(name) == sqltext.Hole }) {
			st.omitsUnknown = true
			m.applyColumns(st, []*Value{unknown(stringType)})
		}
	case catalog.Sum:
		st.outputs = []sqltext.Output{{Column: m.columnName(first), Aggregate: "sum"}}
	case catalog.Values:
		st.values = args
	case catalog.Suffix:
		st.applySuffix(strings.ToUpper(m.spellSQL(first)))
	case catalog.Options:
		m.applyOptions(st, args)
	default:
		m.applyAssignment(st, clause, args)
	}
}

func (m *machine) isText(v *Value) bool {
	likely := m.likely(v)
	return likely.typ.Kind == flow.String || m.narrow(v).typ.Kind == flow.String
}

var bareName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// parseColumns reads a builder's list of columns. Builders quote a lone name, so it may be a word of SQL.
func parseColumns(text string) []sqltext.Output {
	if bareName.MatchString(text) {
		return []sqltext.Output{{Column: text}}
	}
	return sqltext.ParseOutputs(text)
}

func (m *machine) columnName(v *Value) string {
	if outputs := parseColumns(m.spellSQL(v)); len(outputs) == 1 && outputs[0].Column != sqltext.Hole {
		return outputs[0].Column
	}
	return ""
}

func (m *machine) flatten(args []*Value) []*Value {
	var flat []*Value
	for _, arg := range args {
		if list := m.likely(arg); list.op == opAddr && (list.cell.typ.Kind == flow.Slice || list.cell.typ.Kind == flow.Array) {
			items, _ := m.elements(list)
			flat = append(flat, items...)
		} else {
			flat = append(flat, arg)
		}
	}
	return flat
}

func (m *machine) columnNames(args []*Value) []string {
	var names []string
	for _, arg := range m.flatten(args) {
		for _, output := range parseColumns(m.spellSQL(arg)) {
			names = append(names, canon(output.Column))
		}
	}
	return names
}

func (m *machine) applyColumns(st *statement, args []*Value) {
	for _, arg := range m.flatten(args) {
		text := m.spellSQL(arg)
		st.Partial = st.Partial || text == sqltext.Hole
		for _, output := range parseColumns(text) {
			st.outputs = append(st.outputs, output)
			if output.Column == "*" && output.Aggregate == "" {
				st.all = true
			} else {
				st.columns = append(st.columns, canon(output.Column))
				listed := cond.True
				if optional := m.narrow(arg); optional.op == opChoice && optional.args[1] == emptyText {
					listed = optional.cond
				}
				st.listed[canon(output.Column)] = m.either(st.listed[canon(output.Column)], listed, cond.True)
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

func (m *machine) applyOptions(st *statement, options []*Value) {
	for _, option := range options {
		value := m.likely(option)
		if value.op == opAddr {
			value = m.peek(value.cell)
		}
		switch cmp.Or(m.narrow(option).typ.Deref().Base(), value.typ.Base()) {
		case "Locking":
			if st.applySuffix(strings.ToUpper(m.spellSQL(m.field(value, "Strength", stringType)))); st.RowLock == sqltext.NoLock {
				st.RowLock = sqltext.ForUpdate
			}
		case "Session":
			st.associations = m.likely(m.field(value, "FullSaveAssociations", boolType)).text == "true"
		case "OnConflict", "Insert":
			st.Upsert, st.overwritesAll = true, m.likely(m.field(value, "UpdateAll", boolType)).text == "true"
		}
	}
}

func (m *machine) applyAssignment(st *statement, clause catalog.Clause, args []*Value) {
	switch clause {
	case catalog.Assign:
		if len(args) > 1 {
			st.Sets = append(st.Sets, m.assignment(m.columnName(args[0]), args[1]))
		} else {
			st.record = args[0]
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
		set := Assignment{Column: canon(name), Name: name, Relative: true}
		set.Sign, set.Value = m.signed(sign, slices.Concat(args, []*Value{nil})[1])
		st.Sets = append(st.Sets, set)
	case catalog.Operators:
		m.applyOperators(st, args[0])
	}
}

// assignment sets a column to a value, which may be a library's expression such as gorm.Expr.
func (m *machine) assignment(name string, v *Value) Assignment {
	if expr := m.likely(v); expr.op == opHandle && expr.handle.last != nil && len(expr.handle.last.args) > 0 {
		if set, ok := m.changed(name, expr.handle.last); ok {
			return set
		}
		args := expr.handle.last.args
		return m.bindAssignment(sqltext.ParseValue(name, m.spellSQL(args[0])), args[1:])
	}
	return Assignment{Column: canon(name), Name: name, Value: m.frozen(v)}
}

func (m *machine) applyOperators(st *statement, document *Value) {
	operators, complete := m.document(document)
	st.Partial = st.Partial || !complete
	for _, operator := range operators {
		fields, _ := m.document(operator.value)
		if operator.key == "$set" && fields == nil {
			st.record = operator.value
			m.useModel(st, operator.value)
		}
		for _, field := range fields {
			set := m.assignment(field.key, field.value)
			if set.Relative = operator.key != "$set" && operator.key != "$setOnInsert"; operator.key == "$inc" {
				set.Sign, set.Value = m.signed(1, field.value)
			}
			st.Sets = append(st.Sets, set)
		}
	}
}

// document lists the members of a map, or of a slice of keys and values such as bson.D.
func (m *machine) document(v *Value) (entries []entry, complete bool) {
	if v = m.likely(v); v.op != opAddr {
		return nil, false
	}
	if v.cell.typ.Kind == flow.Map {
		return m.entries(v.cell)
	}
	if v.cell.typ.Kind != flow.Slice && v.cell.typ.Kind != flow.Array {
		return nil, false
	}
	items, complete := m.elements(v)
	for _, item := range items {
		if item = m.likely(item); item.op == opStruct && slices.Contains(item.names, "Key") {
			entries = append(entries, entry{m.spellSQL(m.field(item, "Key", stringType)), m.field(item, "Value", flow.Unknown)})
		}
	}
	return entries, complete
}
