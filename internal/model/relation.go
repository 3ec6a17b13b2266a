package model

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A record may hold a list of others that have its key in a column. An ORM reads those with a query of their own:
//
//	db.Preload("Seats").First(&team, id)     get teams [id =]; get seats [team_id =]
//	db.Model(&team).Association("Seats")     a query of seats [team_id =]

// preloaded is a list that was read with its owner.
type preloaded struct {
	owner, members *trace.Event
	field          string
}

// membersOf gives the model of the records in a field's list, and their column that holds the owner's key.
// The model is nil for any other field.
func (m *Host) membersOf(st *statement, name string) (members *mapping, foreignKey string) {
	if st.model == nil {
		return nil, ""
	}
	if members, foreignKey = m.edgeMembers(st.model, name); members != nil {
		return members, foreignKey
	}
	list := fieldNamed(m.Program.Decl(st.model.typeName).Fields, name)
	if list.Type.Kind != flow.Slice {
		return nil, ""
	}
	owner := schema.Struct{ORM: st.library.ORM, Symbol: st.model.typeName}
	if members = m.modelOf(owner.ORM, list.Type.Record()); members != nil {
		if field := members.byColumn(canon(schema.ForeignKey(owner, schema.Field{Name: name, Tag: list.Tag}))); field != nil {
			return members, field.Column
		}
	}
	return nil, ""
}

// fieldNamed has an unknown type if there is no such field.
func fieldNamed(fields []flow.Field, name string) flow.Field {
	if i := slices.IndexFunc(fields, func(f flow.Field) bool { return f.Name == name }); i >= 0 {
		return fields[i]
	}
	return flow.Field{Type: flow.Unknown}
}

// preload records the reads of the lists that are loaded with one record.
func (m *Host) preload(st *statement, owner *trace.Event) {
	for _, name := range st.preloads {
		members, foreignKey := m.membersOf(st, name)
		if members == nil || len(st.model.PrimaryKey()) > 1 {
			continue
		}
		column := canon(slices.Concat(st.model.PrimaryKey(), []string{"id"})[0])
		key := m.Term(&interp.Value{Op: trace.OpResult, Type: flow.Unknown, Event: owner, Text: column, Origins: originIn(owner, column)})
		if i := slices.IndexFunc(owner.Where, func(p trace.Predicate) bool { return p.Column == column && p.Op == "=" }); i >= 0 {
			key = owner.Where[i].Value
		}
		read := &statement{library: st.library, verb: state.Get, table: members.Name, model: members, unscoped: st.unscoped}
		read.Where = []trace.Predicate{predicate(foreignKey, "=", key)}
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

// turnToList makes a statement about a record into one about the members of one of its lists.
func (m *Host) turnToList(st *statement, name string) {
	members, foreignKey := m.membersOf(st, name)
	key, _ := m.keyOf(st, st.keyed)
	st.table, st.keyed, st.model, st.owner = "", nil, members, &trace.Predicate{Op: "other"}
	if members != nil && len(key) == 1 {
		*st.owner = predicate(foreignKey, "=", key[0].Value)
	}
}

// limitToOwner gives a statement about a list its owner's key. It reports false if that is not known.
func (st *statement) limitToOwner() bool {
	switch owner := st.owner; {
	case owner == nil:
	case owner.Column == "":
		return false
	case st.verb == state.Insert:
		st.Sets = append(st.Sets, trace.Assignment{Column: owner.Column, Name: owner.Name, Value: owner.Value})
	default:
		st.Where = append(st.Where, *owner)
	}
	return true
}
