package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A record may hold a list of others that have its key in a column, or that a join table links to it.
// An ORM reads those with a query of their own:
//
//	db.Preload("Seats").First(&team, id)     get teams [id =]; get seats [team_id =]
//	db.Model(&team).Association("Seats")     a query of seats [team_id =]

// preloaded is a list that was read with its owner.
type preloaded struct {
	owner, members *trace.Event
	field          string
}

// relation says how the records in a field belong to the record that holds them.
type relation struct {
	// rows is the table that ties them: their own, or a join table.
	rows *mapping
	// ownerColumn holds the owner's key there, and memberColumn a member's.
	ownerColumn, memberColumn string
	members                   *mapping
	// joined says that rows is a join table, and single that the field holds one record.
	joined, single bool
}

// relationOf is nil for a field that holds no records, and where the owner holds their key.
func (m *Host) relationOf(st *statement, name string) *relation {
	if st.model == nil || st.model.typeName == "" {
		return nil
	}
	if members, foreignKey := m.edgeMembers(st.model, name); members != nil {
		return &relation{rows: members, members: members, ownerColumn: foreignKey, memberColumn: members.keyColumn()}
	}
	list := fieldNamed(m.Program.Decl(st.model.typeName).Fields, name)
	owner, field := schema.Struct{ORM: st.library.ORM, Symbol: st.model.typeName}, schema.Field{Name: list.Name, Tag: list.Tag}
	members := m.modelOf(owner.ORM, list.Type.Record())
	if members == nil {
		return nil
	}
	member := schema.Struct{ORM: owner.ORM, Symbol: members.typeName}
	if join := schema.JoinTableOf(owner, member, st.model.keyColumn(), members.keyColumn(), field); join != nil {
		rows := m.tables.models.Get(modelKey{owner.ORM, owner.Symbol + "." + name}, func() *mapping { return &mapping{Model: *join.Model} })
		return &relation{rows: rows, members: members, ownerColumn: join.Owner, memberColumn: join.Member, joined: true}
	}
	single := list.Type.Deref().Kind != flow.Slice
	ownerHoldsKey := single && st.model.byColumn(canon(name+"ID")) != nil
	if key := members.byColumn(canon(schema.ForeignKey(owner, field))); key != nil && !ownerHoldsKey {
		return &relation{rows: members, members: members, ownerColumn: key.Column, memberColumn: members.keyColumn(), single: single}
	}
	return nil
}

// fieldNamed also goes by the name of a column, as gorm v1 does. It has an unknown type if there is no such field.
func fieldNamed(fields []flow.Field, name string) flow.Field {
	if i := slices.IndexFunc(fields, func(f flow.Field) bool { return canon(f.Name) == canon(name) }); i >= 0 {
		return fields[i]
	}
	return flow.Field{Type: flow.Unknown}
}

// preload records the reads of the lists that are loaded with one record.
func (m *Host) preload(st *statement, owner *trace.Event) {
	names := st.preloads
	if slices.Contains(names, catalog.AllAssociations) && st.model != nil && st.model.typeName != "" {
		for _, field := range m.Program.Decl(st.model.typeName).Fields {
			if field.Type.Kind == flow.Slice && st.model.byName(field.Name) == nil && !slices.Contains(names, field.Name) {
				names = append(slices.Clip(names), field.Name)
			}
		}
	}
	for _, name := range names {
		list := m.relationOf(st, name)
		if list == nil || list.single || len(st.model.PrimaryKey()) > 1 {
			continue
		}
		column := canon(st.model.keyColumn())
		key := m.Term(m.NewValue(interp.Value{Op: trace.OpResult, Type: flow.Unknown, Event: owner, Text: column, Origins: originIn(owner, column)}))
		if i := slices.IndexFunc(owner.Where, func(p trace.Predicate) bool { return p.Column == column && p.Op == "=" }); i >= 0 {
			key = owner.Where[i].Value
		}
		read := &statement{library: st.library, verb: state.Get, table: list.rows.Name, model: list.rows, unscoped: st.unscoped}
		read.Where = []trace.Predicate{predicate(list.ownerColumn, "=", key)}
		e := m.tableEvent(read, owner.Tx)
		e.Many, e.Failed, e.Pool, e.GuessedHandle = true, m.Failed(owner), owner.Pool, owner.GuessedHandle
		m.preloaded = append(m.preloaded, preloaded{owner, e, name})
	}
}

// readOfField is the read that has filled a field of the record that e gave.
func (m *Host) readOfField(e *trace.Event, field string) *trace.Event {
	if i := slices.IndexFunc(m.preloaded, func(p preloaded) bool { return p.owner == e && p.field == field }); i >= 0 {
		return m.preloaded[i].members
	}
	return e
}

// readOfOwner is the read with whose record e has loaded a list, or else e.
func (m *Host) readOfOwner(e *trace.Event) *trace.Event {
	if i := slices.IndexFunc(m.preloaded, func(p preloaded) bool { return p.members == e }); i >= 0 {
		return m.preloaded[i].owner
	}
	return e
}
