package model

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// runQuery runs the query that a handle and a request describe together.
func (m *Host) runQuery(r *request, h *handle) *interp.Value {
	if built := m.Likely(r.arg(len(r.Takes) - 1)); built.Op == trace.OpHandle && slices.Contains(r.Takes, catalog.Raw) {
		// The text comes from a builder, which says more than the text would.
		merged := *handleIn(built)
		merged.tx, merged.inPlace = h.tx, false
		h, r.Takes = &merged, append(slices.Clone(r.Takes[:len(r.Takes)-1]), catalog.Ignored)
	}
	if r.Has(catalog.EachArgument) && len(r.args) > 1 {
		earlier, last := *r, *r
		earlier.args, last.args = r.args[:len(r.args)-1], r.args[len(r.args)-1:]
		m.runQuery(&earlier, h)
		r = &last
	}
	extended := m.extended(r, h)
	st := m.statementOf(extended, r.Library)
	if r.Library.Resets {
		extended.add(step{guard: m.Guard})
	}
	if r.Has(catalog.OwnModel) {
		st.keyed = nil
		m.useModel(st, r.arg(0))
	}
	st.useSubject(r.Has(catalog.Counts))
	st.byKey = st.byKey || r.Has(catalog.ByKey)
	st.skipsZero, st.dropsZero = st.skipsZero || r.Has(catalog.SkipsZero), r.Has(catalog.DropsZero)
	if r.Has(catalog.Unlocked) {
		st.RowLock = sqltext.NoLock
	} else if r.Has(catalog.Locks) {
		st.RowLock = sqltext.ForUpdate
	}
	if r.Has(catalog.InsertsNew) && st.record != nil && r.Library.KeyInline && m.isList(st.record) {
		st.verb, st.Upsert, st.conflict.all, r.Flags = state.Insert, true, true, r.Flags&^catalog.InsertsNew
	}
	if r.Has(catalog.Counts) && r.Verb == state.Get {
		st.Outputs, st.columns = []sqltext.Output{{Aggregate: "count"}}, nil
	} else if st.exists {
		st.Outputs, st.columns = []sqltext.Output{{Aggregate: "exists"}}, nil
	}
	if st.model == nil && st.raw == nil {
		st.model = m.modelOf(r.Library.ORM, r.result.First().Record())
	}
	var e *trace.Event
	if tx := m.txOf(h, r); st.raw != nil || st.verb == state.NoVerb {
		e = m.runText(r, st, h, tx)
	} else {
		e, h = m.runHooked(r, st, h)
	}
	if e != nil && e.Query != nil {
		e.Pool, e.GuessedHandle = m.Locate(h.pool), h.guessed
		rows := append(slices.Clip(st.into), interp.OrNil(st.record), m.Unknown(r.result.First()))
		e.Counts, e.Many = r.Has(catalog.Counts), (st.list != nil && e.Many) || r.Has(catalog.ManyRows) || slices.ContainsFunc(rows, m.isList)
		mayMiss := e.Verb != state.Insert || (e.Upsert && !m.Events[len(m.Events)-1].Twin) // DO NOTHING returns no row
		e.MissIsError = r.Has(catalog.MissIsError) && !e.Many && (e.Aggregate == "" || e.Kind == trace.Write) && mayMiss
		if e.Kind == trace.Read && !e.Many && e.Aggregate == "" {
			m.preload(st, e)
		}
	}
	for i, target := range st.into {
		if e != nil && r.Has(catalog.NilOnMiss) && m.Narrow(target).Type.Elem.Kind == flow.Pointer {
			e.MissIsError = false
			m.When(m.Missing(e).Not(), func() { m.scanInto(e, target, i) })
		} else {
			m.scanInto(e, target, i)
		}
	}
	if r.Has(catalog.VisitsRows) && e != nil {
		m.visitRows(r, st, e)
	}
	if r.Has(catalog.Batches) && e != nil {
		m.visitBatch(r, h, e)
	}
	if st.refills && st.keyed != nil {
		m.scanInto(e, st.keyed, 0)
	}
	if h.inPlace {
		h.event, h.fields = e, nil // its own Error tells of this run too
	}
	result := m.outcome(e, r.result, r.Func, h)
	if r.Library.KeyInline && r.Verb == state.Get && result.Op == trace.OpHandle && st.raw == nil {
		handleIn(result).resume(h, st)
	}
	if records := m.modelResult(r, st, e); records != nil && result.Op == trace.OpTuple {
		result.Args[0] = records
	}
	return result
}

func (m *Host) isList(v *interp.Value) bool {
	t := m.Narrow(v).Type.Deref()
	return (t.Kind == flow.Slice && (t.Elem.Kind != flow.Number || t.Name == "")) || (t.Kind == flow.Map && m.isRecord(t.Elem.Deref()))
}

func (m *Host) runBuilt(r *request, st *statement, tx *trace.Event) *trace.Event {
	if st.table == "" && st.model != nil {
		st.table = st.model.Name
	}
	if st.table == "" || (st.list != nil && st.list.relation == nil) {
		m.cannotRead(finding.UnreadText, "the table is not known")
		return m.unreadable(st.verb, tx)
	}
	if st.list != nil {
		return m.runOnList(r, st, tx)
	}
	if st.verb == state.Get {
		return m.runRead(r, st, tx)
	}
	if st.omitsUnknown {
		m.cannotRead(finding.UnreadText, "the columns that it leaves out are not known")
	}
	for i, v := range st.values {
		if i < len(st.Outputs) {
			st.Sets = append(st.Sets, m.assignment(st.Outputs[i].Column, v))
		}
	}
	addsToRecord := r.Library.Resets || st.model == nil || len(st.columns) > 0 || st.verb == state.Insert
	if st.record != nil && (len(st.Sets) == 0 || addsToRecord) {
		st.Sets = append(st.Sets, m.recordSets(st)...)
	}
	st.Outputs = nil
	m.testVersion(st)
	unset := cond.False
	if st.verb != state.Insert && (st.byKey || r.Library.KeyInline) {
		keyed := st.keyed
		if keyed == nil || r.Has(catalog.InsertsNew) {
			keyed = st.record
		}
		var key []trace.Predicate
		if key, unset = m.keyOf(st, keyed); len(key) == 0 && r.Has(catalog.KeyInRecord) {
			key, _ = m.keyOf(st, st.record)
		}
		st.Where = append(st.Where, key...)
	}
	if !r.Has(catalog.InsertsNew) {
		e := m.tableEvent(st, tx)
		if e.Verb == state.Insert {
			m.upsert(e, st.conflict)
		}
		return e
	}
	var insert, update *trace.Event
	m.When(unset, func() {
		inserting := *st
		inserting.verb, inserting.Where = state.Insert, nil
		insert = m.tableEvent(&inserting, tx)
	})
	m.When(unset.Not(), func() {
		// Where no row matches, Save inserts or overwrites, so a further condition guards nothing.
		if st.Upsert = r.Library.KeyInline && !st.all && len(st.columns) == 0; st.Upsert {
			st.Where, _ = m.keyOf(st, st.record)
		}
		update = m.tableEvent(st, tx)
	})
	if update == nil {
		return insert
	}
	if insert != nil {
		insert.Failed = m.Failed(update)
	}
	return update
}

func (m *Host) runRead(r *request, st *statement, tx *trace.Event) *trace.Event {
	if len(st.into) > 0 && (r.Library.KeyInline || st.byKey) && !r.Has(catalog.Counts) {
		if record := m.recordOf(st.into[0]); record.Op == trace.OpStruct || record.Op == trace.OpField {
			key, _ := m.keyOf(st, st.into[0])
			st.Where = append(st.Where, key...)
		}
	}
	reading := *st
	reading.Upsert = false // a conflict clause is that of the insert that may follow
	e := m.statementEvents(&reading, tx)
	if !st.all && !st.Partial && e.Aggregate == "" {
		e.Selected = st.columns
	}
	e.Omitted, e.FillsMissing = st.omit, r.Has(catalog.FillsMissing)
	if r.Has(catalog.CreatesMissing) {
		m.createMissing(st, e)
	}
	return e
}

// createMissing inserts the row that a read does not find, and gives one that it finds the values that are meant for it.
func (m *Host) createMissing(st *statement, read *trace.Event) {
	filter := read.Where[:len(st.Where)] // without the soft deletion
	write := func(verb state.Verb) *statement {
		return &statement{library: st.library, verb: verb, table: st.table, model: st.model, skipsZero: true}
	}
	give := func(to *statement, values [][]*interp.Value) {
		for _, args := range values {
			if m.applyAssignment(to, catalog.Assign, args); to.record != nil {
				to.Sets, to.record = append(to.Sets, m.recordSets(to)...), nil
			}
		}
	}
	m.When(m.Missing(read), func() {
		insert := write(state.Insert)
		for _, p := range filter {
			insert.Sets = append(insert.Sets, trace.Assignment{Column: p.Column, Name: p.Name, Value: p.Value})
		}
		if give(insert, slices.Concat(st.always, st.ifMissing)); len(st.into) > 0 && st.model != nil {
			give(insert, [][]*interp.Value{st.into[:1]})
		}
		insert.Upsert = st.Upsert
		m.tableEvent(insert, read.Tx).Failed = m.Failed(read)
	})
	if st.always != nil {
		m.When(m.Missing(read).Not(), func() {
			update := write(state.Set)
			give(update, st.always)
			update.Where = filter
			m.tableEvent(update, read.Tx).Failed = m.Failed(read)
		})
	}
}

// unreadable records an operation on a table that is not known.
func (m *Host) unreadable(verb state.Verb, tx *trace.Event) *trace.Event {
	e := m.Emit(kindOf(verb))
	e.Verb, e.Tx, e.Resource.Store, e.Query = verb, tx, state.Table, &trace.Query{Partial: true}
	return e
}

func (m *Host) describe(st *statement) description {
	return m.tables.describe(st.table, m.CurrentCall().Func.Package().Path, st.model)
}

func (m *Host) tableEvent(st *statement, tx *trace.Event) *trace.Event {
	e := m.Emit(kindOf(st.verb))
	query := st.Query
	e.Verb, e.Tx, e.Query, e.Label = st.verb, tx, &query, st.table
	e.Resource = trace.Resource{Store: state.Table, Name: schema.CanonTable(st.table)}
	e.ORM = st.library.ORM
	described := m.describe(st)
	e.Schema, e.Engines = described.table, described.engines
	e.Migrated, e.Unread = described.knowledge == schema.Known, described.knowledge == schema.Unread
	if e.Engines == 0 {
		e.Engines = st.library.Engine | st.Engines
	}
	// A program may link other drivers for databases that it only manages or imports from.
	e.Engines = cmp.Or(e.Engines&m.tables.dialects()[e.ORM], e.Engines)
	e.Where = slices.Clone(e.Where)
	for i := range e.Where {
		if p := &e.Where[i]; p.Column == primaryKey || p.Column == "id" && p.Name == "_id" {
			if p.Name = "id"; e.Schema != nil && len(e.Schema.PrimaryKey()) > 0 {
				p.Name = e.Schema.PrimaryKey()[0]
			}
			p.Column = canon(p.Name)
		}
		e.Partial = e.Partial || e.Where[i].Op == "other" && len(e.Where[i].Mentions) == 0
	}
	if i := slices.IndexFunc(e.Outputs, func(out sqltext.Output) bool { return out.Aggregate != "" }); i >= 0 && e.Kind == trace.Read {
		e.Aggregate = e.Outputs[i].Aggregate
	}
	m.applySoftDeletion(e, st)
	if e.Verb == state.Insert {
		e.ExpectsDuplicate = m.expectsDuplicate()
		m.blankMissingKey(e)
		m.generateKey(e, st)
	}
	return e
}

// applySoftDeletion adds the filter by which an ORM leaves out soft-deleted rows, to a read and to an update of that very column.
func (m *Host) applySoftDeletion(e *trace.Event, st *statement) {
	if e.Schema == nil || e.Schema.Live == nil {
		return
	}
	if st.unscoped {
		whole := *e.Schema
		whole.Live, e.Schema = nil, &whole
	}
	for _, live := range m.bindPredicates(e.Schema.Live, nil) {
		if _, written := e.Set(live.Column); !e.Filters(live.Column) && (e.Verb == state.Get || (written && e.Verb == state.Set)) {
			e.Where = append(e.Where, live)
		}
	}
}

// blankMissingKey gives no key to a record that is inserted after a read into it has found nothing.
func (m *Host) blankMissingKey(insert *trace.Event) {
	for i, set := range insert.Sets {
		origin, copies := set.Value.Copies()
		if !copies || origin.Event.Kind != trace.Read || origin.Event.Resource != insert.Resource || !insert.IsPrimary(set.Column) {
			continue
		}
		if !origin.Event.Filters(set.Column) && m.Implies(m.Guard, m.Or(origin.Event.Missing, origin.Event.Failed)) {
			insert.Sets = slices.Clone(insert.Sets)
			insert.Sets[i].Value = m.Term(m.ZeroOf(set.Value.Type))
		}
	}
}

var verbs = map[sqltext.Verb]state.Verb{
	sqltext.Select: state.Get, sqltext.Insert: state.Insert, sqltext.Update: state.Set, sqltext.Delete: state.Delete,
}

// expectsDuplicate reports whether the running code, or a helper that it calls, tests for a duplicate-key error.
func (m *Host) expectsDuplicate() bool {
	expects := func(fn *flow.Func) bool { return slices.Contains(fn.Package().ExpectDuplicates, fn.Decl) }
	for call := m.CurrentCall(); call != nil; call = call.Parent {
		if expects(call.Func) {
			return true
		}
		for helper, edge := range m.Program.Function(call.Func.Symbol).Callees() {
			if edge == link.Mention && !helper.Reaches(link.Store) && expects(helper.Func) {
				return true
			}
		}
	}
	return false
}
