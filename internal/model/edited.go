package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

// A builder's text stands for its query. Code often edits that text before it runs it:
//
//	query + " FOR UPDATE"
//	fmt.Sprintf("SELECT EXISTS (%s)", query)
//	strings.Replace(query, "INSERT", "INSERT IGNORE", 1)
//
// The result is still that query, with the new words as further steps.

// builtMark stands for a builder's text among the words around it.
const builtMark = "\x01"

// maxEdits is the number of values that are looked through for a builder's text.
const maxEdits = 256

// edit reads the making of one text.
type edit struct {
	*Host
	built *interp.Value
	seen  int
}

// spell gives v's text, with a mark for the builder's. A function that is given that text is taken to give it back.
func (e *edit) spell(v *interp.Value) string {
	if e.seen++; e.seen > maxEdits {
		return sqltext.Hole
	}
	switch v = e.Narrow(e.Narrow(v).Unboxed()); v.Op {
	case trace.OpHandle:
		if handleIn(v).IsQuery() && (e.built == nil || handleIn(e.built) == handleIn(v)) {
			e.built = v
			return builtMark
		}
	case trace.OpText:
		var text strings.Builder
		for _, part := range v.Args {
			text.WriteString(e.spell(part))
		}
		return text.String()
	case trace.OpChoice:
		first, second := e.spell(v.Args[0]), e.spell(v.Args[1])
		if strings.Contains(second, builtMark) == strings.Contains(first, builtMark) && len(second) > len(first) {
			return second
		}
		return first
	case trace.OpUnknown, trace.OpField, trace.OpChanged:
		if text, ok := e.spellCall(v); ok {
			return text
		}
	}
	return e.spellSQL(v)
}

func (e *edit) spellCall(v *interp.Value) (text string, ok bool) {
	for i, arg := range v.Args {
		if text = e.spell(arg); !strings.Contains(text, builtMark) {
			continue
		}
		if replaces := strings.HasPrefix(v.Text, "Replace") && len(v.Args) > i+2; replaces {
			text += " " + e.spellSQL(v.Args[i+2])
		}
		return text, true
	}
	if v.Hint != nil {
		return e.spell(v.Hint), true
	}
	return "", false
}

func isRawText(h *handle) bool {
	return h.depth() == 1 && h.last.clause == catalog.Raw && len(h.last.args) > 0
}

var (
	countsRows     = regexp.MustCompile(`(?i)^\s*SELECT\s+COUNT\s*\(`)
	overwritingRow = regexp.MustCompile(`(?i)\bREPLACE\b`)
)

// rebuilt is the query for which an edited text stands. It is text itself where that holds no builder's, or is a statement of its own.
func (m *Host) rebuilt(text *interp.Value) *interp.Value {
	if op := m.Narrow(text).Op; op == trace.OpConst || op == trace.OpHandle || !m.isText(text) {
		return text
	}
	e := &edit{Host: m}
	spelled := e.spell(text)
	before, after, found := strings.Cut(spelled, builtMark)
	if !found || spelled == builtMark && m.Likely(text).Op == trace.OpHandle {
		return text
	}
	h := *handleIn(e.built)
	if isRawText(&h) {
		raw := *h.last
		raw.args = slices.Concat([]*interp.Value{interp.TextValue(before + m.spellSQL(raw.args[0]) + after)}, raw.args[1:])
		h.last = &raw
		return handleValue(e.built.Type, &h)
	}
	if outer, _ := m.tables.parse(before + sqltext.Hole); len(outer) > 0 && outer[0].Table != "" && outer[0].Table != sqltext.Hole {
		return text
	}
	add := func(clause catalog.Clause, words string) {
		h.add(step{clause: clause, args: []*interp.Value{interp.TextValue(words)}, guard: m.Guard})
	}
	after = strings.ReplaceAll(after, builtMark, " ")
	switch {
	case countsRows.MatchString(before):
		add(catalog.Columns, "count(*)")
	case before != "":
		add(catalog.Prefix, before)
	}
	if overwritingRow.MatchString(before + after) {
		add(catalog.Overwrite, "")
	}
	if condition, narrows := cutConjunct(after); narrows {
		add(catalog.Where, condition)
	}
	add(catalog.Suffix, after)
	return handleValue(e.built.Type, &h)
}

var conjunct = regexp.MustCompile(`(?i)^\s*(AND|WHERE)\s`)

// cutConjunct gives the condition with which some added words begin.
func cutConjunct(words string) (condition string, ok bool) {
	start := conjunct.FindString(words)
	return words[len(start):], start != ""
}
