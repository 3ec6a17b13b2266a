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
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

func (m *Host) applyStep(st *statement, clause catalog.Clause, args []*interp.Value) {
	if st.library.Formats && len(args) > 0 && m.isText(args[0]) {
		args = m.formatted(st, args)
	}
	switch clause {
	case catalog.Unscoped:
		st.unscoped = true
	case catalog.AllColumns:
		st.all = true
	case catalog.NonZero:
		st.skipsZero = true
	case catalog.Forced:
		st.forced, st.allBools = append(st.forced, m.columnNames(args)...), st.allBools || len(args) == 0
	case catalog.Unversioned:
		st.unversioned = true
	case catalog.Ordering:
		st.Ordered = true
	case catalog.ForUpdate:
		st.RowLock = sqltext.ForUpdate
	case catalog.ForShare:
		st.RowLock = sqltext.ForShare
	case catalog.Conflict:
		st.Upsert = true
	case catalog.Overwrite:
		st.Upsert, st.conflict.all = true, true
	case catalog.OnConflict:
		m.openConflict(st, args)
	case catalog.WhereOwn:
		m.filterByOwn(st, args)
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
		m.noteExclusions(st, args)
	case catalog.Pipeline:
		m.applyPipeline(st, first)
	case catalog.WhereOther:
		st.Where = append(st.Where, mentioning(m.conditions(st, args)))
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
			m.applyColumns(st, []*interp.Value{m.Unknown(interp.StringType)})
		}
	case catalog.InGroups:
		groups, _ := m.texts(args)
		st.inGroups = append(st.inGroups, groups...)
	case catalog.OutsideGroups:
		groups, _ := m.texts(args)
		st.outsideGroups = append(st.outsideGroups, groups...)
	case catalog.Sum:
		st.Outputs = []sqltext.Output{{Column: m.columnName(first), Aggregate: "sum"}}
	case catalog.Values:
		if st.values = args; len(args) == 1 && len(st.Outputs) > 1 { // a row as a list
			st.values = m.flatten(args)
		} else if len(args) == 1 && len(st.Outputs) == 0 { // or as a record
			m.applyArguments(st, catalog.Record, args)
		}
	case catalog.Rows:
		if rows, _ := m.Elements(m.Narrow(first).Unboxed()); len(rows) > 0 {
			st.values = m.flatten(rows[len(rows)-1:])
		}
	case catalog.Suffix:
		m.applySuffix(st, m.spellSQL(first), args[1:])
	case catalog.Prefix:
		st.exists = strings.Contains(strings.ToUpper(m.spellSQL(first)), "EXISTS")
	case catalog.Options:
		m.applyOptions(st, args)
	case catalog.Inserted:
		st.conflict.inserted = append(st.conflict.inserted, m.columnNames(args)...)
	case catalog.IfMissing:
		st.ifMissing = append(st.ifMissing, args)
	case catalog.Always:
		st.always = append(st.always, args)
	case catalog.Preload:
		name, _, _ := strings.Cut(m.spellSQL(first), ".")
		st.preloads = append(st.preloads, name)
	case catalog.Related:
		m.turnToList(st, m.spellSQL(first))
	case catalog.Relative:
		m.turnToRelative(st, args)
	case catalog.Members:
		if st.list != nil {
			st.list.given = args
		}
	default:
		if st.conflict.open {
			m.applyConflictAssignment(st, clause, args)
		} else {
			m.applyAssignment(st, clause, args)
		}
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

// columnOf names a column that is given as text, or as a struct such as gorm's clause.Column.
func (m *Host) columnOf(v *interp.Value) string {
	if column := m.Likely(v); column.Op == trace.OpStruct {
		v = m.FieldOf(column, "Name", interp.StringType)
	}
	return m.columnName(v)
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

func (m *Host) applyOptions(st *statement, options []*interp.Value) {
	for _, option := range options {
		value := m.Likely(option)
		if value.Op == trace.OpAddr {
			value = m.Peek(value.Cell)
		}
		switch cmp.Or(m.Narrow(option).Type.Deref().Base(), value.Type.Base()) {
		case "Locking":
			if m.applySuffix(st, m.spellSQL(m.FieldOf(value, "Strength", interp.StringType)), nil); st.RowLock == sqltext.NoLock {
				st.RowLock = sqltext.ForUpdate
			}
		case "Where":
			st.Where = append(st.Where, m.allConditions(st, m.FieldOf(value, "Exprs", flow.Unknown))...)
		case "Eq", "Neq", "Gt", "Gte", "Lt", "Lte", "Expr":
			st.Where = append(st.Where, m.conditions(st, []*interp.Value{option})...)
		case "Returning":
			st.refills = true
		case "Session":
			st.associations = m.Likely(m.FieldOf(value, "FullSaveAssociations", interp.BoolType)).Text == "true"
		case "OnConflict", "Insert":
			m.applyConflictOption(st, value)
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
