package effects

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// runQuery runs the query that a handle and a request describe together.
func (m *machine) runQuery(r *request, h *handle) *Value {
	m.stores = append(m.stores, m.pos())
	if built := m.likely(r.arg(len(r.Takes) - 1)); built.op == opHandle && slices.Contains(r.Takes, catalog.Raw) {
		// The text comes from a builder, which says more than the text would.
		merged := *built.handle
		merged.tx, merged.inPlace = h.tx, false
		h, r.Takes = &merged, append(slices.Clone(r.Takes[:len(r.Takes)-1]), catalog.Ignored)
	}
	extended := m.extended(r, h)
	st := m.statementOf(extended, r.Library)
	if r.Library.Resets {
		extended.add(step{guard: m.guard})
	}
	st.useSubject(r.Has(catalog.Counts))
	st.byKey = st.byKey || r.Has(catalog.ByKey)
	st.skipsZero = st.skipsZero || r.Has(catalog.SkipsZero)
	if r.Has(catalog.Counts) && r.Verb == catalog.Get {
		st.outputs, st.columns = []sqltext.Output{{Aggregate: "count"}}, nil
	}
	if st.model == nil && st.raw == nil {
		st.model = m.modelOf(r.Library.ORM, firstResult(r.result).Record())
	}
	var e *Event
	if tx := m.txOf(h, r); st.raw != nil || st.verb == catalog.NoVerb {
		e = m.runText(st, h, tx)
	} else {
		e = m.runBuilt(r, st, tx)
	}
	if e != nil && e.Query != nil {
		e.pool = h.pool
		e.Counts, e.Many = r.Has(catalog.Counts), slices.ContainsFunc(append(st.into, orNil(st.record), unknown(firstResult(r.result))), m.isList)
		e.Many = e.Many || r.Has(catalog.ManyRows)
		e.missIsError = r.Has(catalog.MissIsError) && !e.Many && (e.Aggregate == "" || e.Kind == Write) && e.Verb != catalog.Insert
	}
	for i, target := range st.into {
		m.scanInto(e, target, i)
	}
	return m.outcome(e, r.result, r.Func, h)
}

func (m *machine) isList(v *Value) bool {
	t := m.narrow(v).typ.Deref()
	return t.Kind == flow.Slice && (t.Elem.Kind != flow.Number || t.Name == "")
}

func (m *machine) runBuilt(r *request, st *statement, tx *Event) *Event {
	if st.table == "" && st.model != nil {
		st.table = st.model.Name
	}
	if st.table == "" {
		m.cannotRead("the table is not known")
		return m.unreadable(st.verb, tx)
	}
	if st.verb == catalog.Get {
		return m.runRead(r, st, tx)
	}
	if st.omitsUnknown {
		m.cannotRead("the columns that it leaves out are not known")
	}
	for i, v := range st.values {
		if i < len(st.outputs) {
			st.Sets = append(st.Sets, m.assignment(st.outputs[i].Column, v))
		}
	}
	if st.record != nil && (len(st.Sets) == 0 || r.Library.Resets || st.model == nil || len(st.columns) > 0) {
		st.Sets = append(st.Sets, m.recordSets(st)...)
	}
	st.outputs = nil
	unset := cond.False
	if st.verb != catalog.Insert && (st.byKey || r.Library.KeyInline) {
		keyed := st.keyed
		if keyed == nil {
			keyed = st.record
		}
		var key []Predicate
		key, unset = m.keyOf(st, keyed)
		st.Where = append(st.Where, key...)
	}
	if !r.Has(catalog.InsertsNew) {
		e := m.tableEvent(st, tx)
		if st.overwritesAll && e.Verb == catalog.Insert {
			m.overwriting(e, e.Sets, nil)
		}
		return e
	}
	var insert, update *Event
	m.when(unset, func() {
		inserting := *st
		inserting.verb, inserting.Where = catalog.Insert, nil
		insert = m.tableEvent(&inserting, tx)
	})
	m.when(unset.Not(), func() {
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
		insert.Failed = m.failed(update)
	}
	return update
}

func (m *machine) runRead(r *request, st *statement, tx *Event) *Event {
	if len(st.into) > 0 && (r.Library.KeyInline || st.byKey) && !r.Has(catalog.Counts) {
		if record := m.recordOf(st.into[0]); record.op == opStruct || record.op == opField {
			key, _ := m.keyOf(st, st.into[0])
			st.Where = append(st.Where, key...)
		}
	}
	e := m.tableEvent(st, tx)
	if !st.all && !st.Partial && e.Aggregate == "" {
		e.selected = st.columns
	}
	e.omitted = st.omit
	if r.Has(catalog.CreatesMissing) {
		m.when(m.missing(e), func() {
			inserting := statement{library: st.library, verb: catalog.Insert, table: st.table, Query: Query{model: st.model}}
			for _, p := range e.Where {
				inserting.Sets = append(inserting.Sets, Assignment{Column: p.Column, Name: p.Name, Value: p.Value})
			}
			m.tableEvent(&inserting, tx).Failed = m.failed(e)
		})
	}
	return e
}

// unreadable records an operation on a table that is not known.
func (m *machine) unreadable(verb catalog.Verb, tx *Event) *Event {
	e := m.emit(kindOf(verb))
	e.Verb, e.Tx, e.Resource.Store, e.Query = verb, tx, catalog.Table, &Query{Partial: true}
	return e
}

func (m *machine) tableEvent(st *statement, tx *Event) *Event {
	e := m.emit(kindOf(st.verb))
	query := st.Query
	e.Verb, e.Tx, e.Query, e.Label = st.verb, tx, &query, st.table
	e.Resource = Resource{catalog.Table, schema.CanonTable(st.table)}
	e.orm = st.library.ORM
	described := m.program.tables.describe(st.table, m.frame.fn.Package().Path, st.model)
	e.Schema, e.Engines, e.Migrated = described.table, described.engines, described.migrated
	if e.Engines == 0 {
		e.Engines = st.library.Engine | st.Engines
	}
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
	if i := slices.IndexFunc(e.outputs, func(out sqltext.Output) bool { return out.Aggregate != "" }); i >= 0 && e.Kind == Read {
		e.Aggregate = e.outputs[i].Aggregate
	}
	if e.Verb == catalog.Insert {
		m.generateKey(e, st)
	}
	return e
}

var verbs = map[sqltext.Verb]catalog.Verb{
	sqltext.Select: catalog.Get, sqltext.Insert: catalog.Insert, sqltext.Update: catalog.Set, sqltext.Delete: catalog.Delete,
}

// runText runs SQL text, and returns the event of its last statement.
func (m *machine) runText(st *statement, h *handle, tx *Event) (last *Event) {
	text := m.queryText(st, h)
	statements, err := m.program.tables.parse(text)
	if err != nil {
		m.refuse(err)
	}
	if len(statements) == 0 {
		statements = []sqltext.Statement{{}}
	}
	for i := range statements {
		s := &statements[i]
		if e, ok := m.control(s, tx); ok {
			last = e
			continue
		}
		verb, known := verbs[s.Verb]
		if !known || s.Table == "" {
			if strings.Contains(text, sqltext.Hole) && !inspection.MatchString(text) {
				m.cannotRead("the SQL text is not known")
				last = m.unreadable(verb, tx)
			}
			continue
		}
		if s.Partial {
			m.cannotRead("part of the SQL text is not known")
		}
		parsed := &statement{library: st.library, verb: verb, table: s.Table, Query: Query{
			Where: m.bindPredicates(s.Where, st.arguments), RowLock: max(s.RowLock, st.RowLock), Partial: s.Partial,
			Upsert: s.Conflict != sqltext.Fail, Guards: s.Subqueries, outputs: s.Outputs,
		}}
		if strings.Contains(text, "$1") {
			parsed.Engines = schema.Postgres
		}
		for _, set := range s.Sets {
			parsed.Sets = append(parsed.Sets, m.bindAssignment(set, st.arguments))
		}
		last = m.tableEvent(parsed, tx)
		var overwritten []Assignment
		for _, set := range s.ConflictSets {
			overwritten = append(overwritten, m.bindAssignment(set, st.arguments))
		}
		m.overwriting(last, overwritten, s.ConflictColumns)
	}
	return last
}

// overwriting records the update that an upsert makes where its row is there already.
func (m *machine) overwriting(insert *Event, sets []Assignment, key []string) {
	if len(sets) == 0 {
		return
	}
	e, query := m.emit(Write), *insert.Query
	e.Verb, e.Tx, e.Query, e.Resource, e.Label = catalog.Set, insert.Tx, &query, insert.Resource, insert.Label
	e.Sets, e.Where, e.Failed, e.Twin = sets, nil, m.failed(insert), true
	for _, set := range insert.Sets {
		if slices.ContainsFunc(key, func(column string) bool { return canon(column) == set.Column }) || len(key) == 0 && e.IsPrimary(set.Column) {
			e.Where = append(e.Where, predicate(set.Name, "=", set.Value))
		}
	}
}

// queryText is a statement's SQL. Text that the code looks up by name comes from the .sql file that has that name.
func (m *machine) queryText(st *statement, h *handle) string {
	text := sqltext.Hole
	if st.raw != nil {
		text = m.spellSQL(st.raw)
	}
	if text != sqltext.Hole && strings.ContainsAny(text, " \t\n") {
		return text
	}
	found := m.program.tables.namedQuery(h.name)
	orNil(st.raw).search(func(v *Value) (bool, bool) {
		name := v.known().text
		if v.home != nil && v.home.key != nil {
			name = v.home.key.known().text
		} else if v.home != nil {
			name = v.home.site().name
		}
		if query := m.program.tables.namedQuery(name); query != "" {
			found = query
		}
		return found != "", true
	})
	if found == "" {
		return text
	}
	return found
}
