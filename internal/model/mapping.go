package model

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

// mapping is a struct type as an ORM maps it.
type mapping struct {
	schema.Model
	typeName string
	fields   []*modelField
}

type modelField struct {
	schema.ModelField
	column string // in canonical form
	// path leads to the field through any embedded structs.
	path []flow.Field
}

type modelKey struct {
	orm  schema.ORM
	name string
}

func (mo *mapping) byColumn(column string) *modelField {
	return mo.find(func(f *modelField) bool { return f.column == column || canon(f.Name) == column })
}

func (mo *mapping) byName(name string) *modelField {
	return mo.find(func(f *modelField) bool { return f.Name == name })
}

// keyColumn is the first column of the primary key.
func (mo *mapping) keyColumn() string { return slices.Concat(mo.PrimaryKey(), []string{"id"})[0] }

func (mo *mapping) find(match func(*modelField) bool) *modelField {
	if i := slices.IndexFunc(mo.fields, match); i >= 0 {
		return mo.fields[i]
	}
	return nil
}

func (m *Host) modelOf(orm schema.ORM, t *flow.Type) *mapping {
	if !m.isRecord(t) {
		return nil
	}
	return m.tables.model(orm, t.Name)
}

func (ts *Tables) model(orm schema.ORM, typeName string) *mapping {
	d := ts.program.Decl(typeName)
	if d == nil {
		return nil
	}
	return ts.models.Get(modelKey{orm, typeName}, func() *mapping {
		if mo := ts.entModel(d); mo != nil {
			return mo
		}
		paths := map[string][]flow.Field{}
		mapped := ts.database().Model(schema.Struct{ORM: orm, Symbol: typeName, Fields: ts.schemaFields(d.Fields, nil, paths)})
		mo := &mapping{Model: *mapped, typeName: typeName}
		for _, field := range mapped.Fields {
			if path := paths[field.Name]; path != nil {
				mo.fields = append(mo.fields, &modelField{field, canon(field.Column), path})
			}
		}
		return mo
	})
}

// schemaFields describes fields to the schema reader, and notes the shortest path to each name.
func (ts *Tables) schemaFields(fields, via []flow.Field, paths map[string][]flow.Field) []schema.Field {
	described := make([]schema.Field, len(fields))
	for i, field := range fields {
		path := append(slices.Clip(via), field)
		if known := paths[field.Name]; known == nil || len(path) < len(known) {
			paths[field.Name] = path
		}
		described[i] = schema.Field{Name: field.Name, Tag: field.Tag, Type: spellType(field.Type), Anonymous: field.Embedded}
		if inner := ts.program.Decl(field.Type.Deref().Name); inner != nil && len(via) < 2 {
			described[i].Embedded = ts.schemaFields(inner.Fields, path, paths)
		}
	}
	return described
}

func spellType(t *flow.Type) string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Kind == flow.Pointer:
		return "*" + spellType(t.Elem)
	case t.Kind == flow.Slice && t.Elem.Kind == flow.Number && t.Elem.Name == "":
		return "[]byte"
	case t.Kind == flow.Slice:
		return "[]" + spellType(t.Elem)
	case t.Kind == flow.String:
		return "string"
	case t.Kind == flow.Bool:
		return "bool"
	}
	return "int64"
}
