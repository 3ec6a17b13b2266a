package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// runText runs SQL text, and returns the event of its last statement.
func (m *Host) runText(r *request, st *statement, h *handle, tx *trace.Event) (last *trace.Event) {
	text := m.queryText(st, h)
	statements, err := m.tables.parse(text)
	if err != nil {
		m.Refuse(err)
	}
	if len(statements) == 0 {
		statements = []sqltext.Statement{{}}
	}
	if strings.Contains(text, "$1") {
		st.Engines = schema.Postgres
	}
	for i := range statements {
		s := &statements[i]
		if e, ok := m.control(s, st, tx, tx == nil && len(statements) == 1 && m.onPool(r)); ok {
			last = e
			continue
		}
		verb, known := verbs[s.Verb]
		if !known || m.tableOf(s, st) == "" {
			isName := bareName.MatchString(text) // of a statement that was prepared under it
			if (isName || strings.Contains(text, sqltext.Hole)) && !inspection.MatchString(text) {
				m.cannotRead(finding.UnreadText, "the SQL text is not known")
				if !known && catalog.IsRowless(r.result.First().Base()) {
					verb = state.Set // of some rows or other
				}
				last = m.unreadable(verb, tx)
			}
			continue
		}
		if s.Partial && verb != state.Get { // a plain read is judged by its table, whatever its filter
			m.cannotRead(finding.UnreadText, "part of the SQL text is not known")
		}
		last = m.runStatement(s, st, tx)
	}
	return last
}

// onPool reports whether a statement goes to whichever connection is free, so that the next may go to another.
func (m *Host) onPool(r *request) bool {
	if r.receiver == nil || r.Library.KeyInline { // gorm has one type for pools and connections
		return false
	}
	base := m.Narrow(r.receiver).Type.Deref().Base()
	return base == "DB" || base == "Pool"
}

// runStatement records one parsed statement, after the reads within it. st has its arguments.
func (m *Host) runStatement(s *sqltext.Statement, st *statement, tx *trace.Event) *trace.Event {
	var inner []*trace.Event
	for i := range s.Subqueries {
		if sub := &s.Subqueries[i]; s.Verb != sqltext.Select && sub.Verb == sqltext.Select && m.tableOf(sub, st) != "" {
			read := m.tableEvent(m.bound(sub, st), tx)
			read.Negated = slices.ContainsFunc(slices.Concat(s.Where, s.When), func(p sqltext.Predicate) bool {
				return (p.Op == "notexists" || p.Op == "notin") && p.Sub != nil && p.Sub.Table == sub.Table
			})
			inner = append(inner, read)
		}
	}
	parsed := m.bound(s, st)
	if s.Truncates && m.describe(parsed).engines == schema.MySQL {
		m.finish(trace.Commit, tx)
		tx = nil
	}
	e := m.statementEvents(parsed, tx)
	for _, read := range inner {
		read.Subquery = e
	}
	if len(s.LockedTables) > 0 && !slices.Contains(s.LockedTables, s.Table) {
		// The statement has taken its snapshot by the time that it gets the other table's row.
		m.tableEvent(&statement{library: st.library, verb: state.Get, table: s.LockedTables[0], Query: trace.Query{RowLock: e.RowLock}}, tx)
		e.RowLock = sqltext.NoLock
	}
	var overwritten []trace.Assignment
	for _, set := range s.ConflictSets {
		overwritten = append(overwritten, m.bindAssignment(set, st.arguments))
	}
	m.overwriting(e, overwritten, s.ConflictColumns)
	return e
}

// bound gives a parsed statement the values of its placeholders.
func (m *Host) bound(s *sqltext.Statement, st *statement) *statement {
	parsed := &statement{library: st.library, verb: verbs[s.Verb], table: m.tableOf(s, st), Query: trace.Query{
		Where: m.bindPredicates(s.Where, st.arguments), RowLock: max(s.RowLock, st.RowLock), Partial: s.Partial,
		Upsert: s.Conflict != sqltext.Fail, Ordered: s.Ordered, Outputs: s.Outputs, Engines: st.Engines,
	}}
	parsed.arguments, parsed.sought, parsed.exclusions = st.arguments, s.Sought, exclusionsIn(s.Where, st.arguments)
	for _, set := range s.Sets {
		if !set.Optional || !m.Blank(m.evaluate(set.Value, st.arguments).Unboxed(), 1) {
			parsed.Sets = append(parsed.Sets, m.bindAssignment(set, st.arguments))
		}
	}
	return parsed
}

// beforeTable matches the text up to the place where a statement names its table.
var beforeTable = regexp.MustCompile(`(?i)\b(from|into|update)\s+["\x60]?$`)

// tableOf names a statement's table. One that is chosen at run time is a symbol, equal to itself.
func (m *Host) tableOf(s *sqltext.Statement, st *statement) (name string) {
	if s.Table != sqltext.Hole {
		return s.Table
	}
	isNext := false
	m.Plain(interp.OrNil(st.raw)).Search(func(v *interp.Value) (bool, bool) {
		if isNext && (v.Op == trace.OpUnknown || v.Op == trace.OpField || v.Home != nil) {
			name = m.symbolOf(v)
		} else if v.Op == trace.OpConst && v.Text != "" {
			isNext = beforeTable.MatchString(v.Text)
		}
		return name != "", v.Op == trace.OpText || v.Op == trace.OpBoxed || v.Op == trace.OpChoice
	})
	return name
}

// symbolOf names a table after the variable that holds its name, or else after the function that first uses that value.
func (m *Host) symbolOf(v *interp.Value) string {
	if v.Home != nil {
		return "{" + interp.ShortName(v.Home.ClassName()) + "}"
	}
	if v.Op == trace.OpField && v.Text != "" {
		return "{" + v.Text + "}"
	}
	if m.tableNames == nil {
		m.tableNames = map[*interp.Value]string{}
	}
	if m.tableNames[v] == "" {
		m.tableNames[v] = fmt.Sprintf("{table %d of %s}", len(m.tableNames)+1, m.CurrentCall().Func.Decl)
	}
	return m.tableNames[v]
}

// queryText is a statement's SQL. Text that the code looks up by name comes from the .sql file that has that name.
func (m *Host) queryText(st *statement, h *handle) string {
	text := sqltext.Hole
	if st.raw != nil {
		text = m.spellSQL(st.raw)
	}
	if text != sqltext.Hole && strings.ContainsAny(text, " \t\n") {
		return text
	}
	found := m.tables.namedQuery(h.name)
	interp.OrNil(st.raw).Search(func(v *interp.Value) (bool, bool) {
		name := v.Known().Text
		if v.Home != nil && v.Home.Key != nil {
			name = v.Home.Key.Known().Text
		} else if v.Home != nil {
			name = v.Home.Site().Name
		}
		if query := m.tables.namedQuery(name); query != "" {
			found = query
		}
		return found != "", true
	})
	if found == "" {
		return text
	}
	return found
}
