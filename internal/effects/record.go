package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// typeOf is the type of what v holds or points to, as exactly as it is known.
func (m *machine) typeOf(v *Value) *flow.Type {
	if v = m.narrow(v); v.op == opChoice {
		v = m.narrow(leaves(v)[0])
	}
	if t := v.typ.Record(); t.Kind == flow.Struct {
		return t
	}
	if likely := m.likely(v); likely.op == opAddr && likely.cell.typ.Record().Kind == flow.Interface {
		return m.typeOf(m.peek(likely.cell))
	} else if likely.op == opAddr {
		return likely.cell.typ.Record()
	}
	return v.typ
}

func (m *machine) useModel(st *statement, v *Value) {
	if found := m.modelOf(st.library.ORM, m.typeOf(v)); found != nil {
		st.model = found
	}
}

// recordOf is the struct value that v is or points to. Of a list, it is one member.
func (m *machine) recordOf(v *Value) *Value {
	for range 4 {
		t := m.narrow(v).typ
		if v = m.narrow(m.narrow(v).unboxed()); v.op == opAddr {
			t = &flow.Type{Kind: flow.Pointer, Elem: v.cell.typ}
			if kind := v.cell.typ.Kind; (kind == flow.Slice || kind == flow.Array) && v.cell.length != nil {
				t = v.cell.typ
			}
		}
		switch {
		case v.op == opChoice:
			return orNil(m.each(v, m.recordOf))
		case v.op == opZero:
			return v
		case t.Kind == flow.Slice || t.Kind == flow.Array:
			if items, _ := m.elements(v); len(items) > 0 {
				v = items[len(items)-1]
			} else {
				v = m.opaque(t.Elem, "", []*Value{v})
			}
		case t.Kind == flow.Pointer:
			v = orNil(m.through(v, t.Elem, m.peek))
		default:
			return v
		}
	}
	return v
}

func (m *machine) fieldAt(record *Value, field *modelField) *Value {
	for i, step := range field.path {
		if record = m.narrow(m.field(record, step.Name, step.Type)); i < len(field.path)-1 && step.Type.Kind == flow.Pointer {
			record = m.recordOf(record)
		}
	}
	return record
}

// recordSets lists the columns that a record or a map gives to a write.
func (m *machine) recordSets(st *statement) []Assignment {
	var sets []Assignment
	wanted := func(column string) bool {
		return !slices.Contains(st.omit, column) && (len(st.columns) == 0 || slices.Contains(st.columns, column))
	}
	source := m.modelOf(st.library.ORM, m.typeOf(st.record))
	if source == nil {
		entries, complete := m.document(st.record)
		st.Partial = st.Partial || !complete
		for _, e := range entries {
			if wanted(canon(e.key)) {
				sets = append(sets, m.assignment(e.key, e.value))
			}
		}
		return sets
	}
	st.Whole = len(st.columns) == 0
	record := m.recordOf(st.record)
	for _, field := range source.fields {
		if _, explicit := st.Set(field.column); explicit || field.ReadOnly || field.AutoTime || !wanted(field.column) && !slices.Contains(st.columns, canon(field.Name)) {
			continue
		}
		v := m.fieldAt(record, field)
		if listed := st.listed[field.column]; listed > cond.True {
			v = under(v, m.And(m.guard, listed), m.Meet)
		}
		// xorm cannot tell a false that was set from one that was not, and leaves out every bool.
		skipped := v.IsZero() || st.library.Resets && field.path[len(field.path)-1].Type.Kind == flow.Bool
		if !st.skipsZero || st.all || !st.Whole || !skipped {
			sets = append(sets, Assignment{Column: field.column, Name: field.Column, Value: m.frozen(v)})
		}
	}
	for _, field := range m.program.decls[source.typeName].Fields {
		if st.associations && m.isRecord(field.Type.Record()) && !field.Embedded {
			if origins := m.reached(m.field(record, field.Name, field.Type), 3); len(origins) > 0 {
				loaded := &Value{op: opResult, typ: field.Type, event: origins[0].Event, text: canon(field.Name)}
				sets = append(sets, Assignment{Column: loaded.text, Name: field.Name, Value: m.anyOf([]*Value{loaded, unknown(field.Type)})})
			}
		}
	}
	return sets
}

// keyOf lists the conditions on the primary key that a record gives.
func (m *machine) keyOf(st *statement, v *Value) (key []Predicate, unset cond.Cond) {
	if st.model == nil || v == nil || m.typeOf(v).Name != st.model.typeName {
		return nil, cond.False
	}
	record := m.recordOf(v)
	for _, column := range st.model.PrimaryKey() {
		if field := st.model.byColumn(canon(column)); field != nil {
			value := m.fieldAt(record, field)
			if !value.IsZero() {
				key = append(key, predicate(column, "=", m.frozen(value)))
			}
			if unset == cond.False {
				unset = m.spread(value, func(v *Value) cond.Cond {
					if v.zeroIsMiss || v.op == opConst {
						return m.isZero(v)
					}
					return cond.False
				})
			}
		}
	}
	return key, unset
}

// scanInto stores a read's result, or its output of that index, where target points.
func (m *machine) scanInto(e *Event, target *Value, index int) {
	m.each(m.narrow(target).unboxed(), func(pointer *Value) *Value {
		c := m.placeOf(pointer, m.narrow(target).typ.Elem)
		switch {
		case c == nil:
		case e == nil:
			m.store(c, unknown(c.typ))
		case c.typ.Kind == flow.Interface && m.likely(m.peek(c)).op == opAddr:
			m.scanInto(e, m.peek(c), index)
		case c.typ.Kind == flow.Pointer && m.likely(m.peek(c)).op == opAddr && m.isRecord(c.typ.Elem):
			m.scanInto(e, m.peek(c), index)
		default:
			m.store(c, m.loaded(e, c.typ, index))
		}
		return nil
	})
}

func (m *machine) isRecord(t *flow.Type) bool {
	if d := m.program.decls[t.Name]; d != nil {
		return t.Kind == flow.Struct && !slices.ContainsFunc(d.Methods, func(method flow.Method) bool { return method.Name == "Scan" })
	}
	return t.Kind == flow.Struct && t.Name == ""
}

// loaded is the value of type t that a read gives.
func (m *machine) loaded(e *Event, t *flow.Type, index int) *Value {
	switch {
	case t.Kind == flow.Pointer && m.isRecord(t.Elem):
		c := m.allocate(t.Elem)
		c.value = m.loaded(e, t.Elem, index)
		return addressOf(c)
	case m.isRecord(t):
		return &Value{op: opRow, typ: t, event: e, origins: []Origin{{e, "*"}}}
	case t.Kind == flow.Slice && e.Query != nil && (e.Many || m.isRecord(t.Elem.Deref())):
		c := m.allocate(t)
		c.length = &Value{op: opResult, typ: numberType, event: e, zeroIsMiss: true, isLength: true, origins: []Origin{{e, ""}}}
		m.item(c, unknown(numberType), t.Elem).value = m.loaded(e, t.Elem, index)
		return addressOf(c)
	}
	return m.output(e, index, t)
}

// output is one item of a read's select list.
func (m *machine) output(e *Event, index int, t *flow.Type) *Value {
	v := &Value{op: opResult, typ: t, event: e}
	if e.Query != nil && index < len(e.outputs) {
		switch out := e.outputs[index]; {
		case out.Aggregate == "count" || out.Aggregate == "exists" || out.Column == "" && out.Aggregate == "":
			v.zeroIsMiss, v.isLength = e.Kind == Read, true
		default:
			v.text = canon(out.Column)
			v.zeroIsMiss = e.Kind == Read && out.Aggregate == "" && e.IsPrimary(v.text)
		}
	} else if e.Counts {
		v.zeroIsMiss, v.isLength = true, true
	}
	v.origins = []Origin{{e, v.text}}
	return v
}

// column is a field of a loaded record.
func (m *machine) column(row *Value, name string, t *flow.Type) *Value {
	e, column := row.event, canon(name)
	if e.Resource.Store == catalog.Table {
		if mapped := m.modelOf(e.orm, row.typ); mapped != nil {
			if field := mapped.byName(name); field != nil {
				column = field.column
			}
		}
		if i := slices.IndexFunc(e.outputs, func(out sqltext.Output) bool { return canon(out.Alias) == column }); i >= 0 {
			return m.output(e, i, t)
		}
	}
	if m.isRecord(t.Record()) && e.Resource.Store == catalog.Table || t.Name == "gorm.io/gorm.Model" {
		return m.loaded(e, t, 0) // embedded, or an association
	}
	if e.Query != nil && len(e.selected) > 0 && !slices.Contains(e.selected, column) || e.Query != nil && slices.Contains(e.omitted, column) {
		return zeroOf(t)
	}
	isKey := e.Query != nil && e.Kind == Read && !e.Many && e.IsPrimary(column)
	return &Value{op: opResult, typ: t, event: e, text: column, zeroIsMiss: isKey, origins: []Origin{{e, column}}}
}

// generateKey gives an inserted record the primary key that the database picks.
func (m *machine) generateKey(e *Event, st *statement) {
	if st.model == nil || len(st.model.PrimaryKey()) != 1 || st.record == nil {
		return
	}
	field := st.model.byColumn(schema.Canon(st.model.PrimaryKey()[0]))
	m.each(m.narrow(st.record).unboxed(), func(pointer *Value) *Value {
		c := m.placeOf(pointer, m.typeOf(st.record))
		for depth := 0; c != nil && c.typ.Kind != flow.Struct && depth < 3; depth++ { // to the records of a list
			if len(c.items) > 0 {
				c = c.items[0]
			} else if held := m.likely(m.peek(c)); held.op == opAddr {
				c = held.cell
			}
		}
		if field == nil || c == nil || c.typ.Kind != flow.Struct || c.shared {
			return nil
		}
		for _, step := range field.path {
			c = m.fieldCell(c, step.Name, step.Type)
		}
		if old := m.narrow(m.peek(c)); old.IsZero() || old.op == opField {
			m.assign(c, &Value{op: opResult, typ: c.typ, event: e, text: field.column, nonZero: true, origins: []Origin{{e, field.column}}})
		}
		return nil
	})
}
