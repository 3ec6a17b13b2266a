package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
)

// bun and go-pg fill in their placeholders themselves. Their text is restated with plain ones, and an argument for each:
//
//	"?TableAlias.? = ?name AND n < ?1", bun.Ident("nick"), 5      "nick = ? AND n < ?", record.Name, 5

var placeholder = regexp.MustCompile(`\?(?:TableAlias\.|\w*)`)

// formatted restates text and its arguments.
func (m *Host) formatted(st *statement, args []*interp.Value) []*interp.Value {
	text, next := m.spellSQL(args[0]), 0
	if !strings.Contains(text, "?") {
		return args
	}
	var values []*interp.Value
	text = placeholder.ReplaceAllStringFunc(text, func(mark string) string {
		name, v := mark[1:], m.Unknown(flow.Unknown)
		position, err := strconv.Atoi(name)
		if name == "" {
			position, err, next = next, nil, next+1
		}
		switch {
		case name == "TableAlias.":
			return ""
		case name == "TableName" && st.model != nil:
			return st.model.Name
		case err != nil:
			v = m.ownField(st, name)
		case position+1 < len(args):
			v = args[position+1]
		}
		if t := m.Narrow(v).Type; catalog.Covers(t.Package()) && slices.Contains(catalog.Verbatim, t.Base()) {
			return m.spellSQL(v)
		}
		values = append(values, v)
		return "?"
	})
	return append([]*interp.Value{interp.TextValue(text)}, values...)
}

// ownField is the value that a statement's record has for a column.
func (m *Host) ownField(st *statement, column string) *interp.Value {
	record := cmp.Or(st.record, st.keyed)
	if record == nil && len(st.into) > 0 {
		record = st.into[0]
	}
	if st.model == nil || record == nil || st.model.byColumn(canon(column)) == nil {
		return m.Unknown(flow.Unknown)
	}
	return m.fieldAt(m.recordOf(record), st.model.byColumn(canon(column)))
}
