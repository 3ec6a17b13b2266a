package model

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// typeOf is the type of what v holds or points to, as exactly as it is known.
func (m *Host) typeOf(v *interp.Value) *flow.Type {
	if v = m.Narrow(v); v.Op == trace.OpChoice {
		v = m.Narrow(interp.Leaves(v)[0])
	}
	if t := v.Type.Record(); t.Kind == flow.Struct {
		return t
	}
	if likely := m.Likely(v); likely.Op == trace.OpAddr && likely.Cell.Type.Record().Kind == flow.Interface {
		return m.typeOf(m.Peek(likely.Cell))
	} else if likely.Op == trace.OpAddr {
		return likely.Cell.Type.Record()
	}
	return v.Type
}

func (m *Host) useModel(st *statement, v *interp.Value) {
	t := m.typeOf(v)
	if keyed := t.Deref(); keyed.Kind == flow.Map { // xorm fills a map of records by their keys
		t = keyed.Elem.Deref()
	}
	if found := m.modelOf(st.library.ORM, t); found != nil {
		st.model, st.modelType = found, t
	}
}

// recordOf is the struct value that v is or points to. Of a list, it is one member.
func (m *Host) recordOf(v *interp.Value) *interp.Value {
	for range 4 {
		t := m.Narrow(v).Type
		if v = m.Narrow(m.Narrow(v).Unboxed()); v.Op == trace.OpAddr {
			t = &flow.Type{Kind: flow.Pointer, Elem: v.Cell.Type}
			if kind := v.Cell.Type.Kind; (kind == flow.Slice || kind == flow.Array) && v.Cell.Length != nil {
				t = v.Cell.Type
			}
		}
		switch {
		case v.Op == trace.OpChoice:
			return interp.OrNil(m.Each(v, m.recordOf))
		case v.Op == trace.OpZero:
			return v
		case t.Kind == flow.Slice || t.Kind == flow.Array:
			if items, _ := m.Elements(v); len(items) > 0 {
				v = items[len(items)-1]
			} else {
				v = m.Opaque(t.Elem, "", []*interp.Value{v})
			}
		case t.Kind == flow.Pointer:
			v = interp.OrNil(m.Through(v, t.Elem, m.Peek))
		default:
			return v
		}
	}
	return v
}

func (m *Host) fieldAt(record *interp.Value, field *modelField) *interp.Value {
	for i, step := range field.path {
		if record = m.Narrow(m.FieldOf(record, step.Name, step.Type)); i < len(field.path)-1 && step.Type.Kind == flow.Pointer {
			record = m.recordOf(record)
		}
	}
	return record
}

// recordSets lists the columns that a record or a map gives to a write.
func (m *Host) recordSets(st *statement) []trace.Assignment {
	var sets []trace.Assignment
	wanted := func(column string) bool {
		return !slices.Contains(st.omit, column) && (len(st.columns) == 0 || slices.Contains(st.columns, column))
	}
	source := m.modelOf(st.library.ORM, m.typeOf(st.record))
	if source == nil {
		entries, complete := m.document(st.record)
		st.Partial = st.Partial || !complete
		for _, e := range entries {
			if wanted(canon(e.Key)) {
				sets = append(sets, m.assignment(e.Key, e.Value))
			}
		}
		return sets
	}
	st.Whole = len(st.columns) == 0
	record := m.recordOf(st.record)
	for _, field := range source.fields {
		_, explicit := st.Set(field.column)
		chosen := wanted(field.column) || slices.Contains(st.columns, canon(field.Name))
		if explicit || field.ReadOnly || field.AutoTime || !chosen || !st.writesGroupOf(field) {
			continue
		}
		v := m.fieldAt(record, field)
		if listed := st.listed[field.column]; listed > cond.True {
			v = interp.Under(v, m.And(m.Guard, listed), m.Meet)
		}
		if !st.leavesOut(field, v) {
			sets = append(sets, trace.Assignment{Column: field.column, Name: field.Column, Value: m.Frozen(v), RuledOut: m.RuledOut(v)})
		}
	}
	for _, field := range m.Program.Decl(source.typeName).Fields {
		if st.associations && m.isRecord(field.Type.Record()) && !field.Embedded {
			if origins := m.Reached(m.FieldOf(record, field.Name, field.Type), 3); len(origins) > 0 {
				loaded := m.NewValue(interp.Value{Op: trace.OpResult, Type: field.Type, Event: m.readOfOwner(origins[0].Event), Text: canon(field.Name)})
				written := m.AnyOf([]*interp.Value{loaded, m.Unknown(field.Type)})
				sets = append(sets, trace.Assignment{Column: loaded.Text, Name: field.Name, Value: m.Term(written)})
			}
		}
	}
	return sets
}

// writesGroupOf reports whether the groups that a write asks for take a field in.
func (st *statement) writesGroupOf(field *modelField) bool {
	if len(st.inGroups)+len(st.outsideGroups) == 0 {
		return true
	}
	groups := strings.Split(reflect.StructTag(field.path[len(field.path)-1].Tag).Get(catalog.GroupTag), ",")
	isIn := func(wanted []string) bool {
		return slices.ContainsFunc(groups, func(group string) bool { return slices.Contains(wanted, strings.TrimSpace(group)) })
	}
	return (len(st.inGroups) == 0 || isIn(st.inGroups)) && !isIn(st.outsideGroups)
}

// leavesOut reports whether a write from a record leaves out a field that has the value v.
func (st *statement) leavesOut(field *modelField, v *interp.Value) bool {
	named := st.all || !st.Whole || slices.Contains(st.forced, field.column)
	switch {
	case st.unversioned && !st.all && st.model != nil && field.Column == st.model.Version:
		return true
	case st.library.SkipsNil && v.Op == trace.OpZero && field.path[len(field.path)-1].Type.Kind == flow.Interface:
		return true
	case !st.skipsZero, named && !st.dropsZero:
		return false
	case st.library.SkipsBools && field.path[len(field.path)-1].Type.Kind == flow.Bool:
		return !st.allBools
	}
	return v.IsZero()
}

// testVersion has an update test and raise the version that its record brings, where the model has such a column.
func (m *Host) testVersion(st *statement) {
	if st.verb != state.Set || st.model == nil || st.model.Version == "" || st.unversioned {
		return
	}
	field := st.model.byColumn(canon(st.model.Version))
	for _, record := range []*interp.Value{st.record, st.keyed} {
		if field == nil || record == nil || m.typeOf(record).Name != st.model.typeName {
			continue
		}
		// A struct, such as optimisticlock's, can say that it holds no version.
		version := m.fieldAt(m.recordOf(record), field)
		if version.Op == trace.OpZero {
			continue
		}
		st.Where = append(st.Where, predicate(field.Column, "=", m.Frozen(version)))
		st.Sets = slices.DeleteFunc(st.Sets, func(set trace.Assignment) bool { return set.Column == field.column })
		raised := trace.Assignment{Column: field.column, Name: field.Column, Relative: true, Sign: 1, Value: m.Term(interp.OneNumber)}
		st.Sets = append(st.Sets, raised)
		return
	}
}

// keyOf lists the conditions on the primary key that a record gives.
func (m *Host) keyOf(st *statement, v *interp.Value) (key []trace.Predicate, unset cond.Cond) {
	if st.model == nil || v == nil || m.typeOf(v).Name != st.model.typeName {
		return nil, cond.False
	}
	record := m.recordOf(v)
	for _, column := range st.model.PrimaryKey() {
		if field := st.model.byColumn(canon(column)); field != nil {
			value := m.fieldAt(record, field)
			if !value.IsZero() {
				key = append(key, predicate(column, "=", m.Frozen(value)))
			}
			if unset == cond.False {
				unset = m.Spread(value, func(v *interp.Value) cond.Cond {
					if v.ZeroIsMiss || v.Op == trace.OpConst {
						return m.IsZero(v)
					}
					return cond.False
				})
			}
		}
	}
	return key, unset
}

// scanInto stores a read's result, or its output of that index, where target points.
func (m *Host) scanInto(e *trace.Event, target *interp.Value, index int) {
	m.Each(m.Narrow(target).Unboxed(), func(pointer *interp.Value) *interp.Value {
		c := m.PlaceOf(pointer, m.Narrow(target).Type.Elem)
		switch {
		case c == nil:
		case e == nil:
			m.Store(c, m.Unknown(c.Type))
		case c.Type.Kind == flow.Interface && m.Likely(m.Peek(c)).Op == trace.OpAddr:
			m.scanInto(e, m.Peek(c), index)
		case c.Type.Kind == flow.Pointer && m.Likely(m.Peek(c)).Op == trace.OpAddr && m.isRecord(c.Type.Elem):
			m.scanInto(e, m.Peek(c), index)
		case e.Kind == trace.Read && m.isRecord(c.Type) && m.isPreset(c): // a miss leaves it as it is, and it is often inserted then
			m.Store(c, m.Choice(m.Missing(e), m.Peek(c), m.loaded(e, c.Type, index)))
		default:
			m.Store(c, m.loaded(e, c.Type, index))
		}
		return nil
	})
}

// isPreset reports whether a record was loaded and changed, or written out with a value for some field other than its ID.
func (m *Host) isPreset(c *interp.Cell) bool {
	record := m.Narrow(m.Peek(c))
	if c.Shared || record.Op != trace.OpStruct {
		return false
	}
	if base := m.Likely(record.Args[0]); base.Op != trace.OpZero {
		return base.Op == trace.OpRow
	}
	for i, name := range record.Names() {
		if canon(name) != "id" && !m.Blank(record.Args[i+1], 0) {
			return true
		}
	}
	return false
}

func (m *Host) isRecord(t *flow.Type) bool {
	if d := m.Program.Decl(t.Name); d != nil {
		return t.Kind == flow.Struct && !slices.ContainsFunc(d.Methods, func(method flow.Method) bool { return method.Name == "Scan" })
	}
	return t.Kind == flow.Struct && t.Name == ""
}

func originIn(e *trace.Event, column string) []trace.Origin {
	return []trace.Origin{{Event: e, Column: column}}
}

// loaded is the value of type t that a read gives.
func (m *Host) loaded(e *trace.Event, t *flow.Type, index int) *interp.Value {
	switch {
	case t.Kind == flow.Pointer && m.isRecord(t.Record()):
		c := m.Allocate(t.Elem)
		c.Value = m.loaded(e, t.Elem, index)
		return m.AddressOf(c)
	case m.isRecord(t):
		return m.NewValue(interp.Value{Op: trace.OpRow, Type: t, Event: e, Origins: originIn(e, "*")})
	case t.Kind == flow.Map && e.Query != nil && !e.Many: // a row by the names of its columns
		return m.NewValue(interp.Value{Op: trace.OpRow, Type: t, Event: e, ZeroIsMiss: true, Origins: originIn(e, "*")})
	case t.Kind == flow.Slice && e.Query != nil && (e.Many || m.isRecord(t.Elem.Deref())):
		e.Many = e.Many || e.Kind == trace.Read // as where a cursor is collected
		c := m.Allocate(t)
		c.Length = m.NewValue(interp.Value{Op: trace.OpResult, Type: interp.NumberType, Event: e, Origins: originIn(e, "")})
		c.Length.ZeroIsMiss, c.Length.IsLength = true, true
		m.Item(c, m.Unknown(interp.NumberType), t.Elem).Value = m.loaded(e, t.Elem, index)
		return m.AddressOf(c)
	}
	return m.output(e, index, t)
}

// output is one item of a read's select list.
func (m *Host) output(e *trace.Event, index int, t *flow.Type) *interp.Value {
	if e.Query == nil || index >= len(e.Outputs) {
		return m.NewValue(interp.Value{Op: trace.OpResult, Type: t, Event: e, ZeroIsMiss: e.Counts, IsLength: e.Counts, Origins: originIn(e, "")})
	}
	// A wrapper such as sql.NullInt64 can hold another read's result, and no sum or truth.
	if f := e.Outputs[index].Formula; !f.IsPlain() && (f.Op == "" || t.Kind == flow.Number || t.Kind == flow.Bool) {
		if v := m.compute(e, f, t); f.Op == "" || v.Type.Kind == t.Kind {
			return v
		}
	}
	return plainOutput(e, e.Outputs[index], t)
}

// plainOutput is a column of e's row, or an aggregate of its rows.
func plainOutput(e *trace.Event, out sqltext.Output, t *flow.Type) *interp.Value {
	v := &interp.Value{Op: trace.OpResult, Type: t, Event: e}
	if out.Aggregate == "count" || out.Aggregate == "exists" || (out.Column == "" && out.Aggregate == "") {
		v.ZeroIsMiss, v.IsLength = e.Kind == trace.Read, true
	} else {
		v.Text = canon(out.Column)
		v.ZeroIsMiss = e.Kind == trace.Read && out.Aggregate == "" && e.IsPrimary(v.Text)
	}
	v.Origins = originIn(e, v.Text)
	return v
}

// column is a field of a loaded record.
func (m *Host) column(row *interp.Value, name string, t *flow.Type) *interp.Value {
	e, column := row.Event, canon(name)
	if e.Resource.Store == state.Table {
		if mapped := m.modelOf(e.ORM, row.Type); mapped != nil {
			if field := mapped.byName(name); field != nil {
				column = field.column
			} else if embedded := m.prefixed(e, mapped, name, t); embedded != nil {
				return embedded
			}
		}
		// An aggregate with no alias is named after its function.
		isNamed := func(out sqltext.Output) bool { return canon(cmp.Or(out.Alias, out.Aggregate)) == column }
		if i := slices.IndexFunc(e.Outputs, isNamed); i >= 0 {
			return m.output(e, i, t)
		}
	}
	if m.isRecord(t.Record()) && e.Resource.Store == state.Table || t.Name == "gorm.io/gorm.Model" {
		// It is embedded, or an association. A list that has no read of its own may be empty though its owner is found.
		if read := m.readOfField(e, name); read != e || t.Deref().Kind != flow.Slice {
			return m.loaded(read, t, 0)
		}
	}
	if e.Query != nil && len(e.Selected) > 0 && !slices.Contains(e.Selected, column) || e.Query != nil && slices.Contains(e.Omitted, column) {
		return m.ZeroOf(t)
	}
	isKey := e.Query != nil && e.Kind == trace.Read && !e.Many && e.IsPrimary(column)
	return m.NewValue(interp.Value{Op: trace.OpResult, Type: t, Event: e, Text: column, ZeroIsMiss: isKey, Origins: originIn(e, column)})
}

// prefixed is a struct within a loaded record whose columns have other names than its fields. It is nil for any other field.
func (m *Host) prefixed(e *trace.Event, record *mapping, name string, t *flow.Type) *interp.Value {
	var c *interp.Cell
	for _, field := range record.fields {
		if t.Kind != flow.Struct || len(field.path) != 2 || field.path[0].Name != name || field.column == canon(field.path[1].Name) {
			continue
		}
		if c == nil {
			c = m.Allocate(t)
			c.Value = m.loaded(e, t, 0)
		}
		inner := field.path[1]
		m.FieldCell(c, inner.Name, inner.Type).Value = plainOutput(e, sqltext.Output{Column: field.column}, inner.Type)
	}
	if c == nil {
		return nil
	}
	return m.Peek(c)
}

// generateKey gives an inserted record the primary key that the database picks.
func (m *Host) generateKey(e *trace.Event, st *statement) {
	if st.model == nil || len(st.model.PrimaryKey()) != 1 || st.record == nil {
		return
	}
	field := st.model.byColumn(schema.Canon(st.model.PrimaryKey()[0]))
	m.Each(m.Narrow(st.record).Unboxed(), func(pointer *interp.Value) *interp.Value {
		c := m.PlaceOf(pointer, m.typeOf(st.record))
		for depth := 0; c != nil && c.Type.Kind != flow.Struct && depth < 3; depth++ { // to the records of a list
			if len(c.Items) > 0 {
				c = c.Items[0]
			} else if held := m.Likely(m.Peek(c)); held.Op == trace.OpAddr {
				c = held.Cell
			}
		}
		if field == nil || c == nil || c.Type.Kind != flow.Struct || c.Shared {
			return nil
		}
		for _, step := range field.path {
			c = m.FieldCell(m.embedded(c), step.Name, step.Type)
		}
		old := m.Narrow(m.Peek(c))
		blank := m.Spread(old, func(v *interp.Value) cond.Cond { // the caller may bring a key on some paths only
			if v.IsZero() || old.Op == trace.OpField {
				return cond.True
			}
			return cond.False
		})
		if blank != cond.False {
			key := m.NewValue(interp.Value{Op: trace.OpResult, Type: c.Type, Event: e, Text: field.column, NonZero: true})
			key.Origins = originIn(e, field.column)
			m.Assign(c, m.Choice(blank, key, old))
		}
		return nil
	})
}

// embedded is c, or the record to which it points. An ORM makes that record if the pointer is nil.
func (m *Host) embedded(c *interp.Cell) *interp.Cell {
	if c.Type.Kind != flow.Pointer {
		return c
	}
	record := m.PlaceOf(m.Likely(m.Peek(c)), c.Type.Elem)
	if record == nil {
		record = m.Allocate(c.Type.Elem)
		m.Assign(c, m.AddressOf(record))
	}
	return record
}
