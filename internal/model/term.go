package model

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

// Builders that spell SQL in calls are read by turning each call back into text, with the catalog's template:
//
//	u.Seats.Gt(0)            "seats" > ?
//	ub.Sub("seats", n)       seats - ?
//	m.WhereGT("seats", 0)    seats > ?
//
// A term is a handle whose first step names its column, and whose last holds its text and arguments.

// term makes a condition or an expression that stands alone.
func (m *Host) term(r *request) *interp.Value {
	h := &handle{library: r.Library}
	if r.Template == "" {
		if len(r.args) == 0 || r.Takes[0] == catalog.WhereOther && r.receiver != nil {
			r.args = []*interp.Value{interp.NilValue} // its arguments are values, and no conditions
		}
		return handleValue(r.result, m.extended(r, h))
	}
	subject := r.arg(0)
	if r.Has(catalog.OfColumn) {
		subject = r.receiver
	}
	h.add(step{clause: catalog.Columns, args: []*interp.Value{interp.TextValue(m.termColumn(subject))}, guard: m.Guard})
	h.add(step{clause: catalog.Raw, args: m.phrased(r), guard: m.Guard})
	return handleValue(r.result, h)
}

// phrased is the text that a request stands for, then its arguments.
func (m *Host) phrased(r *request) []*interp.Value {
	subject, rest := r.arg(0), r.args[min(1, len(r.args)):]
	if r.Has(catalog.OfColumn) {
		subject, rest = r.receiver, r.args
	}
	if inner := m.termStep(subject); inner != nil && strings.Contains(r.Template, "%s") {
		rest = slices.Concat(inner.args[1:], rest)
	}
	name := m.spellSQL(subject)
	if bareName.MatchString(name) {
		name = `"` + name + `"` // it may be a word of SQL
	}
	text := strings.ReplaceAll(r.Template, "%s", name)
	if strings.Contains(r.Template, "%o") && len(rest) > 0 {
		text, rest = strings.Replace(text, "%o", m.spellSQL(rest[0]), 1), rest[1:]
	}
	if last := len(rest) - 1; last >= 0 && m.termStep(rest[last]) != nil && strings.Contains(r.Template, "?") { // a term as the operand
		at := strings.LastIndexByte(text, '?')
		text, rest = text[:at]+m.spellSQL(rest[last])+text[at+1:], slices.Concat(rest[:last], m.termStep(rest[last]).args[1:])
	}
	return append([]*interp.Value{interp.TextValue(text)}, rest...)
}

// termStep is the step that holds the text of a term or a column, or nil if v is neither.
func (m *Host) termStep(v *interp.Value) *step {
	h := handleIn(m.Likely(v))
	if h == nil || h.last == nil || len(h.last.args) == 0 || h.depth() > 2 {
		return nil
	}
	if h.last.clause != catalog.Raw && h.last.clause != catalog.Columns {
		return nil
	}
	return h.last
}

// termColumn is the column that a term is about.
func (m *Host) termColumn(v *interp.Value) string {
	if s := m.termStep(v); s != nil && s.previous != nil && len(s.previous.args) > 0 {
		v = s.previous.args[0]
	}
	return m.columnName(v)
}

// spellSQL is the text of a string, a column or a term, with a hole for each part that is not known.
func (m *Host) spellSQL(v *interp.Value) string {
	if s := m.termStep(v); s != nil {
		v = s.args[0]
	}
	return m.Spell(v, sqltext.Hole)
}

// configure adds to the query that a request's receiver points to, or gives it another handle to run on.
func (m *Host) configure(r *request) {
	if r.receiver == nil && len(r.args) > 0 {
		r.receiver, r.args = r.args[0], r.args[1:]
	}
	m.Through(interp.OrNil(r.receiver), flow.Unknown, func(c *interp.Cell) *interp.Value {
		h := *m.handleOf(m.Peek(c), r.Library)
		if slices.Contains(r.Takes, catalog.On) {
			on := m.handleOf(r.arg(0), r.Library)
			h.tx, h.pool, h.guessed = on.tx, on.pool, on.guessed
			m.Assign(c, handleValue(c.Type, &h))
		} else {
			m.Assign(c, handleValue(c.Type, m.extended(r, &h)))
		}
		return nil
	})
}

// modelResult gives the model's record, or a list of them, where a read returns them in an empty interface. It is nil for other calls.
func (m *Host) modelResult(r *request, st *statement, e *trace.Event) *interp.Value {
	if t := r.result.First(); t.Kind != flow.Interface || t.Name != "" || st.modelType == nil || e == nil {
		return nil
	}
	t := &flow.Type{Kind: flow.Pointer, Elem: st.modelType}
	if e.Many {
		t = &flow.Type{Kind: flow.Slice, Elem: t}
	}
	return m.Compose(trace.OpBoxed, t, m.loaded(e, t, 0))
}
