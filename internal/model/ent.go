package model

import (
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// entModel maps an entity's fields by the generated constants. It is nil for any other type.
func (ts *Tables) entModel(d *link.Decl) *mapping {
	e, role := ts.program.EntityOf(d.Unit.Path, (&flow.Type{Name: d.Name}).Base())
	if e.Type == nil || role != "Entity" {
		return nil
	}
	mo := &mapping{Model: schema.Model{Table: schema.Table{Name: e.Names.Name("Table")}}, typeName: d.Name}
	for _, field := range d.Fields {
		if column := e.Names.Name("Field" + field.Name); column != "" {
			mo.fields = append(mo.fields, &modelField{schema.ModelField{Name: field.Name, Column: column}, canon(column), []flow.Field{field}})
		}
	}
	return mo
}

// entKey is the context key of ent's NewContext and NewTxContext.
func entKey(function string) *interp.Value {
	if strings.Contains(function, "Tx") {
		return contextKey("racevet.ent.tx")
	}
	return contextKey("racevet.ent.client")
}

// generates handles ent's functions. It gives the result of some, and restates the others as requests of a query builder.
func (m *Host) generates(r *request) (*interp.Value, bool) {
	if r.Library != catalog.Ent {
		return nil, false
	}
	if r.receiver == nil {
		return m.entFunction(r)
	}
	e, role := m.Program.EntityOf(r.callee.Package, r.callee.Receiver)
	if e.Type == nil {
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
		r.typeArgs, r.args = []*flow.Type{e.Type}, []*interp.Value{m.entityID(record)}
	case role == "EntityClient":
		r.typeArgs = []*flow.Type{e.Type}
	case role == "EntityUpsertOne" && e.Names.Name("Field"+strings.TrimPrefix(name, "Update")) != "":
		r.Takes, r.args = []catalog.Clause{catalog.Inserted}, []*interp.Value{quoted(e.Column(strings.TrimPrefix(name, "Update")), "")}
	case role == "EntityCreate" || role == "EntityUpdate" || role == "EntityUpdateOne" || role == "EntityUpsertOne":
		m.setField(r, e)
	case role == "EntityQuery" && strings.HasPrefix(name, "With") && len(r.args) == 0:
		r.Takes, r.args = []catalog.Clause{catalog.Preload}, []*interp.Value{interp.TextValue(strings.TrimPrefix(name, "With"))}
	case strings.HasPrefix(name, "OnlyID") || strings.HasPrefix(name, "FirstID") || strings.HasPrefix(name, "IDs"):
		r.Takes, r.args = []catalog.Clause{catalog.Columns}, []*interp.Value{quoted(e.Names.Name("FieldID"), "")}
	}
	return nil, false
}

func quoted(column, rest string) *interp.Value {
	return interp.TextValue(strings.TrimSpace(`"` + column + `" ` + rest))
}

func (m *Host) entityID(record *interp.Value) *interp.Value {
	if mo := m.modelOf(catalog.Ent.ORM, m.typeOf(record)); mo != nil && mo.byName("ID") != nil {
		return m.fieldAt(m.recordOf(record), mo.byName("ID"))
	}
	return m.Unknown(flow.Unknown, record)
}

// entityTx is the transaction that an entity remembers: the one that loaded it, or for all that is known the open one.
func (m *Host) entityTx(record *interp.Value) (tx *trace.Event) {
	if origins := m.Reached(record, 3); len(origins) > 0 {
		return origins[0].Event.Tx
	}
	for _, span := range m.Within() {
		if span.Kind == trace.Begin && span.Resource.Store == state.Table {
			tx = span
		}
	}
	return tx
}

// followEdge starts a query of the entities at the far end of an edge, from one record or from a query's.
func (m *Host) followEdge(r *request, from link.Entity, edge string, record *interp.Value, single bool) {
	to, _ := m.Program.EntityOf(r.result.Deref().Package(), r.result.Deref().Base())
	if to.Type == nil {
		return
	}
	r.receiver = handleValue(flow.Unknown, &handle{library: r.Library, tx: m.handleOf(r.receiver, r.Library).tx})
	r.Verb, r.Flags, r.Takes, r.typeArgs = state.Get, catalog.InPlace, []catalog.Clause{catalog.WhereOther}, []*flow.Type{to.Type}
	r.args = []*interp.Value{interp.NilValue}
	if single && from.Names.Name(edge+"Table") == to.Names.Name("Table") && to.Type.Name != from.Type.Name {
		r.Takes, r.args = []catalog.Clause{catalog.Where}, []*interp.Value{quoted(from.Names.Name(edge+"Column"), "= ?"), m.entityID(record)}
	}
}

// edgeMembers gives the model at the far end of an entity's edge to many, and its column for the edge. It is nil if that has none.
func (m *Host) edgeMembers(owner *mapping, edge string) (*mapping, string) {
	d := m.Program.Decl(owner.typeName)
	from, role := m.Program.EntityOf(d.Unit.Path, (&flow.Type{Name: d.Name}).Base())
	edges := m.Program.Decl(fieldNamed(d.Fields, "Edges").Type.Name)
	if from.Type == nil || role != "Entity" || edges == nil {
		return nil, ""
	}
	list := fieldNamed(edges.Fields, edge).Type
	members := m.modelOf(catalog.Ent.ORM, list.Record())
	if members != nil && list.Kind == flow.Slice && members.Name == from.Names.Name(edge+"Table") {
		return members, from.Names.Name(edge + "Column")
	}
	return nil, ""
}

// setField restates SetF, SetNillableF, AddF, AppendF and ClearF.
func (m *Host) setField(r *request, e link.Entity) {
	for _, verb := range []string{"SetNillable", "Set", "Add", "Append", "Clear"} {
		field, ok := strings.CutPrefix(r.callee.Name, verb)
		column, isField := e.Column(field), e.Names.Name("Field"+field) != ""
		if !ok || column == "" || !isField && !strings.HasPrefix(verb, "Set") {
			continue // Add and Clear on an edge may change the rows at its other end
		}
		clause, value := catalog.Assign, r.arg(0)
		switch {
		case verb == "Add", verb == "Append":
			clause = catalog.Increment
		case verb == "SetNillable":
			value = interp.OrNil(m.Through(value, value.Type.Elem, m.Peek))
		case !isField && !strings.HasSuffix(field, "ID"):
			value = m.entityID(value)
		}
		r.Takes, r.args = []catalog.Clause{clause}, []*interp.Value{quoted(column, ""), value}
		return
	}
}

// entFunction handles predicates, aggregates, and the carrying of a client in a context.
func (m *Host) entFunction(r *request) (*interp.Value, bool) {
	name := r.callee.Name
	if names := m.Program.Unit(r.callee.Package).Ent; names.Name("Table") != "" && m.Program.LibraryOf(r.result) != nil {
		h := &handle{library: r.Library}
		clause, args := m.entPredicate(link.Entity{Names: names}, name, r.args)
		h.add(step{clause: clause, args: args, guard: m.Guard})
		return handleValue(r.result, h), true
	}
	switch name {
	case "Sum", "Max", "Min", "Mean":
		return m.Concat(interp.TextValue(strings.Replace(name, "Mean", "avg", 1)+`("`), r.arg(0), interp.TextValue(`")`)), true
	case "Count":
		return interp.TextValue("count(*)"), true
	case "As":
		return r.arg(0), true
	case "MaskNotFound":
		return m.Choice(m.IsError(r.arg(0), interp.MissError), interp.NilValue, r.arg(0)), true
	case "NewContext", "NewTxContext":
		return m.NewValue(interp.Value{Op: trace.OpContext, Type: r.result, Args: []*interp.Value{interp.OrNil(r.context), entKey(name), r.arg(0)}}), true
	case "FromContext", "TxFromContext":
		return m.Each(interp.OrNil(m.contextValue(r.context, entKey(name))), func(v *interp.Value) *interp.Value {
			if v.Text == interp.UnsetKey {
				return m.ZeroOf(r.result)
			}
			return v
		}), true
	}
	return nil, false
}

// entPredicate restates a function of an entity's own package as a builder's condition.
func (m *Host) entPredicate(e link.Entity, name string, args []*interp.Value) (catalog.Clause, []*interp.Value) {
	if name == "And" {
		return catalog.Where, args
	}
	// The longest name of a field wins: SignedIn is that field's equality, if there is such a field.
	for end := len(name); end > 0; end-- {
		if test, ok := catalog.EntPredicates[name[end:]]; ok && e.Names.Name("Field"+name[:end]) != "" {
			return catalog.Where, append([]*interp.Value{quoted(e.Column(name[:end]), test)}, args...)
		}
	}
	if edge, ok := strings.CutSuffix(strings.TrimPrefix(name, "Has"), "With"); ok && e.Column(edge) != "" {
		far := m.conditions(&statement{library: catalog.Ent}, args)
		if len(far) == 1 && far[0].Column == "id" && far[0].Op == "=" {
			id := m.handleOf(args[0], catalog.Ent).last.args
			return catalog.Where, []*interp.Value{quoted(e.Column(edge), "= ?"), id[len(id)-1]}
		}
	}
	if name != "Or" && name != "Not" || len(args) == 0 {
		args = []*interp.Value{interp.NilValue}
	}
	return catalog.WhereOther, args
}
