package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

// model is a struct type as an ORM maps it.
type model struct {
	schema.Table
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

func (mo *model) byColumn(column string) *modelField {
	return mo.find(func(f *modelField) bool { return f.column == column || canon(f.Name) == column })
}

func (mo *model) byName(name string) *modelField {
	return mo.find(func(f *modelField) bool { return f.Name == name })
}

func (mo *model) find(match func(*modelField) bool) *modelField {
	if i := slices.IndexFunc(mo.fields, match); i >= 0 {
		return mo.fields[i]
	}
	return nil
}

func (m *machine) modelOf(orm schema.ORM, t *flow.Type) *model {
	if !m.isRecord(t) {
		return nil
	}
	return m.program.tables.model(orm, t.Name)
}

func (ts *tables) model(orm schema.ORM, typeName string) *model {
	d := ts.program.decls[typeName]
	if d == nil {
		return nil
	}
	return ts.models.get(modelKey{orm, typeName}, func() *model {
		if mo := ts.program.entModel(d); mo != nil {
			return mo
		}
		paths := map[string][]flow.Field{}
		mapped := schema.FromStruct(orm, (&flow.Type{Name: typeName}).Base(), ts.schemaFields(d.Fields, nil, paths))
		mo := &model{Table: mapped.Table, typeName: typeName}
		if name := ts.program.constantResult(typeName + ".TableName"); name != "" {
			mo.Name = name
		}
		for _, field := range mapped.Fields {
			if path := paths[field.Name]; path != nil {
				mo.fields = append(mo.fields, &modelField{field, canon(field.Column), path})
			}
		}
		return mo
	})
}

// schemaFields describes fields to the schema reader, and notes the shortest path to each name.
func (ts *tables) schemaFields(fields, via []flow.Field, paths map[string][]flow.Field) []schema.Field {
	described := make([]schema.Field, len(fields))
	for i, field := range fields {
		path := append(slices.Clip(via), field)
		if known := paths[field.Name]; known == nil || len(path) < len(known) {
			paths[field.Name] = path
		}
		described[i] = schema.Field{Name: field.Name, Tag: field.Tag, Type: spellType(field.Type), Anonymous: field.Embedded}
		if inner := ts.program.decls[field.Type.Deref().Name]; inner != nil && len(via) < 2 {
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

// constantResult is the string that a function returns, if it does nothing else.
func (p *Program) constantResult(symbol string) string {
	fn := p.functions[symbol]
	if fn == nil || fn.Size == 0 || len(fn.Body().Blocks) > 1 {
		return ""
	}
	if last := fn.Body().Instrs[fn.Size-1]; last.Op == flow.Return && len(last.Args) == 1 && last.Args[0] < 0 {
		return fn.unit.values[^last.Args[0]].text
	}
	return ""
}
