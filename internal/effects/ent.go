package effects

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

// entity is a record type that ent has generated, with the names of its table and columns.
type entity struct {
	typ   *flow.Type
	names *flow.Ent
}

// entityOf finds the entity that a generated type is, or builds queries for. role is the type as catalog.Ent names it.
func (p *Program) entityOf(pkgPath, typeName string) (e entity, role string) {
	if u := p.units[pkgPath]; u != nil && u.Ent != nil {
		for _, suffix := range slices.Concat([]string{""}, catalog.EntBuilders) {
			name, ok := strings.CutSuffix(typeName, suffix)
			if own := p.units[pkgPath+"/"+strings.ToLower(name)]; ok && own != nil && own.Ent.Name("Table") != "" {
				return entity{&flow.Type{Kind: flow.Struct, Name: pkgPath + "." + name, Elem: flow.Unknown}, own.Ent}, "Entity" + suffix
			}
		}
	}
	return entity{}, typeName
}

// isEntHandle reports whether a type is one of ent's clients, builders or predicates, rather than a record.
func (p *Program) isEntHandle(t *flow.Type) bool {
	u := p.units[t.Package()]
	if u == nil || u.Ent == nil {
		return false
	}
	e, role := p.entityOf(t.Package(), t.Base())
	return e.typ != nil && role != "Entity" || u.Name == "predicate" || slices.Contains([]string{"Client", "Tx", "config", "selector"}, role)
}

func (p *Program) entFunc(o *flow.Operand) catalog.Func {
	_, role := p.entityOf(o.Package, o.Receiver)
	return catalog.Ent.Lookup(role, o.Name)
}

// entModel maps an entity's fields by the generated constants. It is nil for any other type.
func (p *Program) entModel(d *decl) *model {
	e, role := p.entityOf(d.unit.Path, (&flow.Type{Name: d.Name}).Base())
	if e.typ == nil || role != "Entity" {
		return nil
	}
	mo := &model{Table: schema.Table{Name: e.names.Name("Table")}, typeName: d.Name}
	for _, field := range d.Fields {
		if column := e.names.Name("Field" + field.Name); column != "" {
			mo.fields = append(mo.fields, &modelField{schema.ModelField{Name: field.Name, Column: column}, canon(column), []flow.Field{field}})
		}
	}
	return mo
}

// entKey is the context key of ent's NewContext and NewTxContext.
func entKey(function string) *Value {
	name := "racevet.ent.client"
	if strings.Contains(function, "Tx") {
		name = "racevet.ent.tx"
	}
	return compose(opBoxed, &flow.Type{Kind: flow.String, Name: name, Elem: flow.Unknown}, textValue(name))
}

// generates handles ent's functions. It gives the result of some, and restates the others as requests of a query builder.
func (m *machine) generates(r *request) (*Value, bool) {
	if r.Library != catalog.Ent {
		return nil, false
	}
	if r.receiver == nil {
		return m.entFunction(r)
	}
	e, role := m.program.entityOf(r.callee.Package, r.callee.Receiver)
	if e.typ == nil {
		return nil, false
	}
	name, record := r.callee.Name, r.arg(0)
	if role == "Entity" {
		record, r.receiver = r.receiver, handleValue(flow.Unknown, &handle{library: r.Library, tx: m.entityTx(r.receiver)})
	}
	switch edge, follows := strings.CutPrefix(name, "Query"); {
	case follows && edge != "":
		m.followEdge(r, e, edge, record, role != "EntityQuery")
	case role == "Entity" && name == "Unwrap":
		return record, true
	case role == "Entity" && name == "Update", role == "EntityClient" && (name == "UpdateOne" || name == "DeleteOne"):
		r.typeArgs, r.args = []*flow.Type{e.typ}, []*Value{m.entityID(record)}
	case role == "EntityClient":
		r.typeArgs = []*flow.Type{e.typ}
	case role == "EntityCreate" || role == "EntityUpdate" || role == "EntityUpdateOne":
		m.setField(r, e)
	case strings.HasPrefix(name, "OnlyID") || strings.HasPrefix(name, "FirstID") || strings.HasPrefix(name, "IDs"):
		r.Takes, r.args = []catalog.Clause{catalog.Columns}, []*Value{quoted(e.names.Name("FieldID"), "")}
	}
	return nil, false
}

func quoted(column, rest string) *Value {
	return textValue(strings.TrimSpace(`"` + column + `" ` + rest))
}

func (m *machine) entityID(record *Value) *Value {
	if mo := m.modelOf(catalog.Ent.ORM, m.typeOf(record)); mo != nil && mo.byName("ID") != nil {
		return m.fieldAt(m.recordOf(record), mo.byName("ID"))
	}
	return unknown(flow.Unknown, record)
}

// entityTx is the transaction that an entity remembers: the one that loaded it, or for all that is known the open one.
func (m *machine) entityTx(record *Value) (tx *Event) {
	if origins := m.reached(record, 3); len(origins) > 0 {
		return origins[0].Event.Tx
	}
	for _, span := range m.within() {
		if span.Kind == Begin && span.Resource.Store == catalog.Table {
			tx = span
		}
	}
	return tx
}

// followEdge starts a query of the entities at the far end of an edge, from one record or from a query's.
func (m *machine) followEdge(r *request, from entity, edge string, record *Value, single bool) {
	to, _ := m.program.entityOf(r.result.Deref().Package(), r.result.Deref().Base())
	if to.typ == nil {
		return
	}
	r.receiver = handleValue(flow.Unknown, &handle{library: r.Library, tx: m.handleOf(r.receiver, r.Library).tx})
	r.Verb, r.Flags, r.Takes, r.typeArgs = catalog.Get, catalog.InPlace, []catalog.Clause{catalog.WhereOther}, []*flow.Type{to.typ}
	r.args = []*Value{nilValue}
	if single && from.names.Name(edge+"Table") == to.names.Name("Table") && to.typ.Name != from.typ.Name {
		r.Takes, r.args = []catalog.Clause{catalog.Where}, []*Value{quoted(from.names.Name(edge+"Column"), "= ?"), m.entityID(record)}
	}
}

// column is that of a field, or the foreign key of an edge that the entity's own table holds.
func (e entity) column(name string) string {
	if column := e.names.Name("Field" + name); column != "" {
		return column
	}
	if edge := strings.TrimSuffix(name, "ID"); e.names.Name(edge+"Table") == e.names.Name("Table") {
		return e.names.Name(edge + "Column")
	}
	return ""
}

// setField restates SetF, SetNillableF, AddF, AppendF and ClearF.
func (m *machine) setField(r *request, e entity) {
	for _, verb := range []string{"SetNillable", "Set", "Add", "Append", "Clear"} {
		field, ok := strings.CutPrefix(r.callee.Name, verb)
		column, isField := e.column(field), e.names.Name("Field"+field) != ""
		if !ok || column == "" || !isField && !strings.HasPrefix(verb, "Set") {
			continue // Add and Clear on an edge may change the rows at its other end
		}
		clause, value := catalog.Assign, r.arg(0)
		switch {
		case verb == "Add", verb == "Append":
			clause = catalog.Increment
		case verb == "SetNillable":
			value = orNil(m.through(value, value.typ.Elem, m.peek))
		case !isField && !strings.HasSuffix(field, "ID"):
			value = m.entityID(value)
		}
		r.Takes, r.args = []catalog.Clause{clause}, []*Value{quoted(column, ""), value}
		return
	}
}

// entFunction handles predicates, aggregates, and the carrying of a client in a context.
func (m *machine) entFunction(r *request) (*Value, bool) {
	name := r.callee.Name
	if names := m.program.units[r.callee.Package].Ent; names.Name("Table") != "" && m.program.libraryOf(r.result) != nil {
		h := &handle{library: r.Library}
		clause, args := m.entPredicate(entity{names: names}, name, r.args)
		h.add(step{clause: clause, args: args, guard: m.guard})
		return handleValue(r.result, h), true
	}
	switch name {
	case "Sum", "Max", "Min", "Mean":
		return concat(textValue(strings.Replace(name, "Mean", "avg", 1)+`("`), r.arg(0), textValue(`")`)), true
	case "Count":
		return textValue("count(*)"), true
	case "As":
		return r.arg(0), true
	case "MaskNotFound":
		return choice(m.isError(r.arg(0), missError), nilValue, r.arg(0)), true
	case "NewContext", "NewTxContext":
		return &Value{op: opContext, typ: r.result, args: []*Value{orNil(r.context), entKey(name), r.arg(0)}}, true
	case "FromContext", "TxFromContext":
		return m.each(orNil(m.contextValue(r.context, entKey(name))), func(v *Value) *Value {
			if v.text == unsetKey {
				return zeroOf(r.result)
			}
			return v
		}), true
	}
	return nil, false
}

// entPredicate restates a function of an entity's own package as a builder's condition.
func (m *machine) entPredicate(e entity, name string, args []*Value) (catalog.Clause, []*Value) {
	if name == "And" {
		return catalog.Where, args
	}
	// The longest name of a field wins: SignedIn is that field's equality, if there is such a field.
	for end := len(name); end > 0; end-- {
		if test, ok := catalog.EntPredicates[name[end:]]; ok && e.names.Name("Field"+name[:end]) != "" {
			return catalog.Where, append([]*Value{quoted(e.column(name[:end]), test)}, args...)
		}
	}
	if edge, ok := strings.CutSuffix(strings.TrimPrefix(name, "Has"), "With"); ok && e.column(edge) != "" {
		far := m.conditions(&statement{library: catalog.Ent}, args)
		if len(far) == 1 && far[0].Column == "id" && far[0].Op == "=" {
			return catalog.Where, []*Value{quoted(e.column(edge), "= ?"), far[0].Value}
		}
	}
	if name != "Or" && name != "Not" || len(args) == 0 {
		args = []*Value{nilValue}
	}
	return catalog.WhereOther, args
}
