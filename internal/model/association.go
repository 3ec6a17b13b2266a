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

// gorm's Association works on the rows that tie a list to its owner:
//
//	            members hold the key                      a join table does
//	Append      insert seats team_id=                     insert team_tags team_id= tag_id=, unless it is there
//	Delete      set seats team_id=nil [team_id =, id in]  delete team_tags [team_id =, tag_id in]
//	Clear       set seats team_id=nil [team_id =]         delete team_tags [team_id =]
//	Replace     Append, then Delete of all the others, so the list is never empty in between
//
// Create and Save also append the lists of their record to its join tables.

// association is the list that a statement is about.
type association struct {
	// relation is nil if it is not understood.
	*relation
	// key is the value of ownerColumn.
	key *trace.Term
	// given holds the records that enter or leave the list.
	given []*interp.Value
}

// turnToList makes a statement about a record into one about the members of one of its lists.
func (m *Host) turnToList(st *statement, name string) { m.turnTo(st, m.relationOf(st, name)) }

func (m *Host) turnTo(st *statement, list *relation) {
	key, _ := m.keyOf(st, st.keyed)
	st.table, st.keyed, st.model, st.list = "", nil, nil, &association{}
	if list != nil && len(key) == 1 {
		st.model, st.list = list.rows, &association{relation: list, key: key[0].Value}
	}
}

// turnToRelative reads version 1's Related. The first name that is a field of either side says how the two are tied.
func (m *Host) turnToRelative(st *statement, args []*interp.Value) {
	st.into = args[:1]
	target := m.typeOf(args[0])
	owner, other := st.model, m.modelOf(st.library.ORM, target)
	if owner == nil || other == nil || st.keyed == nil {
		m.turnTo(st, nil)
		return
	}
	names, _ := m.texts(args[1:])
	for _, name := range append(names, target.Base()+"ID", st.modelType.Base()+"ID") {
		own := owner.byColumn(canon(name))
		if list := m.relationOf(st, name); list != nil {
			m.turnTo(st, list)
		} else if own != nil {
			st.Where = append(st.Where, predicate(other.keyColumn(), "=", m.Frozen(m.fieldAt(m.recordOf(st.keyed), own))))
			st.table, st.keyed, st.model = "", nil, other
		} else if theirs := other.byColumn(canon(name)); theirs != nil {
			m.turnTo(st, &relation{rows: other, members: other, ownerColumn: theirs.Column})
		} else {
			continue
		}
		return
	}
	m.turnTo(st, nil)
}

func (a *association) ofOwner() trace.Predicate { return predicate(a.ownerColumn, "=", a.key) }

// runOnList runs a statement about a list whose relation is known.
func (m *Host) runOnList(r *request, st *statement, tx *trace.Event) *trace.Event {
	list := st.list
	switch {
	case st.verb == state.Get:
		if list.joined && len(st.Where) > 0 { // they are conditions on the members' own table
			st.Where, st.Partial = nil, true
		}
		st.Where = append(st.Where, list.ofOwner())
		return m.runRead(r, st, tx)
	case r.Has(catalog.Unlinks) && (len(list.given) == 0 || m.isWholeList(list)):
		return m.unlink(st, tx)
	case r.Has(catalog.Unlinks):
		return m.unlink(st, tx, predicate(list.memberColumn, "in", m.Term(m.Opaque(flow.Unknown, "", list.given))))
	case r.Has(catalog.Relinks) && len(list.given) == 0:
		return m.unlink(st, tx)
	}
	e := m.link(st, tx)
	if r.Has(catalog.Relinks) || list.single {
		m.unlink(st, tx, trace.Predicate{Op: "other", Mentions: []string{canon(list.memberColumn)}}).Failed = m.Failed(e)
	}
	return e
}

// isWholeList reports whether the records that are given are the list as it was loaded with its owner.
func (m *Host) isWholeList(list *association) bool {
	read := m.readOfList(list.given[0])
	return len(list.given) == 1 && read != nil && m.readOfOwner(read) != read && read.Resource.Name == schema.CanonTable(list.rows.Name)
}

// readOfList is the read that has given the list which v is or points to, or nil.
func (m *Host) readOfList(v *interp.Value) *trace.Event {
	if c := m.listIn(v); c != nil && c.Length != nil {
		return c.Length.Event
	}
	return nil
}

// listIn is the slice that v is or points to, or nil if it is not in sight.
func (m *Host) listIn(v *interp.Value) *interp.Cell {
	if v = m.Likely(v); v.Op == trace.OpAddr && v.Cell.Length == nil && v.Cell.Type.Kind == flow.Slice {
		if held := m.Likely(m.Peek(v.Cell)); held.Op == trace.OpAddr {
			v = held
		}
	}
	if v.Op != trace.OpAddr {
		return nil
	}
	return v.Cell
}

// link adds the given records to a list.
func (m *Host) link(st *statement, tx *trace.Event) *trace.Event {
	list := st.list
	insert := &statement{library: st.library, verb: state.Insert, table: list.rows.Name, model: list.rows}
	insert.Sets = []trace.Assignment{{Column: canon(list.ownerColumn), Name: list.ownerColumn, Value: list.key}}
	member := m.Unknown(flow.Unknown)
	if len(list.given) > 0 {
		if key := list.members.byColumn(canon(list.members.keyColumn())); key != nil {
			member = m.fieldAt(m.recordOf(list.given[0]), key)
		}
		if !list.joined {
			insert.record = m.Narrow(list.given[0])
			insert.Sets = append(insert.Sets, m.recordSets(insert)...)
		}
	}
	if list.joined {
		insert.Upsert, insert.Sets = true, append(insert.Sets, m.assignment(list.memberColumn, member))
	}
	e := m.tableEvent(insert, tx)
	e.Many = len(list.given) > 1 || slices.ContainsFunc(list.given, m.isList)
	return e
}

// unlink takes members out of a list. Those that hold their owner's key lose it, and are deleted only by version 2's Unscoped.
func (m *Host) unlink(st *statement, tx *trace.Event, which ...trace.Predicate) *trace.Event {
	list := st.list
	write := &statement{library: st.library, verb: state.Delete, table: list.rows.Name, model: list.rows}
	write.Where = append([]trace.Predicate{list.ofOwner()}, which...)
	if deletes := list.joined || (st.unscoped && st.library.ORM == schema.Gorm); !deletes {
		write.verb, write.Sets = state.Set, []trace.Assignment{m.assignment(list.ownerColumn, interp.NilValue)}
	}
	return m.tableEvent(write, tx)
}

// savedLists gives the lists of a record that are written to their join tables with it. One that was only loaded adds nothing.
func (m *Host) savedLists(r *request, st *statement) (lists []*association) {
	saves := r.Library.Around != nil && (st.verb == state.Insert || r.Has(catalog.InsertsNew))
	if !saves || st.record == nil || st.model == nil || len(st.columns) > 0 || m.typeOf(st.record).Name != st.model.typeName {
		return nil
	}
	for _, field := range m.Program.Decl(st.model.typeName).Fields {
		list := m.relationOf(st, field.Name)
		if list == nil || !list.joined || slices.Contains(st.omit, canon(field.Name)) || slices.Contains(st.omit, "") {
			continue
		}
		members := m.FieldOf(m.recordOf(st.record), field.Name, field.Type)
		saved := &association{relation: list, given: []*interp.Value{members}}
		if read := m.readOfList(members); m.listIn(members) != nil && (read == nil || read.Resource.Name == schema.CanonTable(list.members.Name)) {
			lists = append(lists, saved)
		}
	}
	return lists
}

// linkSaved appends lists to the record that write has stored.
func (m *Host) linkSaved(st *statement, lists []*association, write *trace.Event) {
	for _, list := range lists {
		list.key = m.Term(m.Unknown(flow.Unknown))
		if key, _ := m.keyOf(st, st.record); len(key) == 1 {
			list.key = key[0].Value
		}
		e := m.link(&statement{library: st.library, list: list}, write.Tx)
		e.Many, e.Failed, e.GuessedHandle = true, m.Failed(write), write.GuessedHandle
	}
}
