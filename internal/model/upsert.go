package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// An upsert is two events: the insert, and its twin, the update that it makes where its row is there already.
//
//	Create(&Stock{Sku: sku, Qty: n}) ... ON CONFLICT (sku) DO UPDATE SET qty = excluded.qty
//	insert stocks sku=sku qty=n; set stocks [sku =] qty=n

// conflict is what a built insert does to the row that it finds.
type conflict struct {
	key []string
	// all says that every column takes its inserted value, unless inserted or sets name some.
	all      bool
	inserted []string
	sets     []trace.Assignment
	// open says that the assignments which follow belong to it.
	open bool
}

// applySuffix reads a locking or a conflict clause, with its arguments.
func (m *Host) applySuffix(st *statement, text string, args []*interp.Value) {
	parsed := sqltext.ParseSuffix(text)
	st.RowLock, st.Upsert = max(st.RowLock, parsed.RowLock), st.Upsert || parsed.Conflict != sqltext.Fail
	st.conflict.key = append(st.conflict.key, parsed.ConflictColumns...)
	st.conflict.all = st.conflict.all || parsed.Conflict == sqltext.Overwrite
	st.Where = append(st.Where, m.bindPredicates(parsed.Where, args)...)
	for _, set := range parsed.ConflictSets {
		if set.Value.IsParam && set.Value.Params[0].Name != "" && canon(set.Value.Params[0].Name) == canon(set.Column) {
			st.conflict.inserted = append(st.conflict.inserted, canon(set.Column))
		} else {
			st.conflict.sets = append(st.conflict.sets, m.bindAssignment(set, args))
		}
	}
}

// openConflict starts a conflict clause, from its text or from the columns of its key.
func (m *Host) openConflict(st *statement, args []*interp.Value) {
	st.Upsert, st.conflict.open = true, true
	if len(args) == 0 || !m.isText(args[0]) {
		return
	}
	switch text := m.spellSQL(args[0]); {
	case bareName.MatchString(text):
		st.conflict.key = m.columnNames(args)
	case sqltext.ParseSuffix(text).Conflict == sqltext.Fail: // go-pg adds the keywords
		m.applySuffix(st, "CONFLICT "+text, args[1:])
	default:
		m.applySuffix(st, text, args[1:])
	}
}

// applyConflictAssignment gives an assignment to the open conflict clause.
func (m *Host) applyConflictAssignment(st *statement, clause catalog.Clause, args []*interp.Value) {
	if clause == catalog.AssignText {
		m.applySuffix(st, "CONFLICT DO UPDATE SET "+m.spellSQL(args[0]), args[1:])
		return
	}
	own := statement{library: st.library}
	m.applyAssignment(&own, clause, args)
	st.conflict.sets = append(st.conflict.sets, own.Sets...)
}

// applyConflictOption reads gorm's clause.OnConflict.
func (m *Host) applyConflictOption(st *statement, option *interp.Value) {
	st.Upsert, st.conflict.all = true, m.Likely(m.FieldOf(option, "UpdateAll", interp.BoolType)).Text == "true"
	for _, column := range m.flatten([]*interp.Value{m.FieldOf(option, "Columns", flow.Unknown)}) {
		if name := m.columnOf(column); name != "" {
			st.conflict.key = append(st.conflict.key, name)
		}
	}
	updates := m.assignedPairs(st.library, []*interp.Value{m.FieldOf(option, "DoUpdates", flow.Unknown)})
	st.conflict.inserted, st.conflict.sets = updates.conflict.inserted, updates.Sets
}

// upsert records the twin of a built insert, if it has one.
func (m *Host) upsert(insert *trace.Event, c conflict) {
	sets := slices.Clone(c.sets)
	for _, set := range insert.Sets {
		takesAll := c.all && len(c.inserted)+len(c.sets) == 0 && (!insert.IsPrimary(set.Column) || !set.Value.IsZero())
		isKey := slices.ContainsFunc(c.key, func(column string) bool { return canon(column) == set.Column }) // it has that value already
		if !isKey && (takesAll || slices.Contains(c.inserted, set.Column)) {
			sets = append(sets, set)
		}
	}
	m.overwriting(insert, sets, c.key)
}

// overwriting records the update that an upsert makes where its row is there already.
func (m *Host) overwriting(insert *trace.Event, sets []trace.Assignment, key []string) {
	if len(sets) == 0 {
		return
	}
	e, query := m.Emit(trace.Write), *insert.Query
	e.Verb, e.Tx, e.Query, e.Resource, e.Label = state.Set, insert.Tx, &query, insert.Resource, insert.Label
	e.Sets, e.Where, e.Failed, e.Twin = sets, nil, m.Failed(insert), true
	if len(key) == 0 {
		key = filledKey(insert)
	}
	for _, column := range key {
		if set, ok := insert.Set(canon(column)); ok {
			e.Where = append(e.Where, predicate(set.Name, "=", set.Value))
		}
	}
	e.Where = append(e.Where, insert.Where...)
}

// filledKey is the first key to whose columns an insert gives values: the one on which it meets a row, where it names none.
func filledKey(insert *trace.Event) []string {
	isBlank := func(column string) bool {
		set, ok := insert.Set(canon(column))
		return !ok || set.Value.IsZero()
	}
	if insert.Schema != nil {
		for _, key := range insert.Schema.Keys {
			if !slices.ContainsFunc(key.Columns, isBlank) {
				return key.Columns
			}
		}
	}
	return []string{"id"}
}
