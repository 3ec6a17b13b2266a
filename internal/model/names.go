package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// Generated models put their SQL together from lists of columns:
//
//	rows = strings.Join(stringx.Remove(builder.RawFieldNames(&User{}), "`id`"), "=?,") + "=?"
//
// Each function here gives nil where its input is not known.

// fieldNames lists the columns of a record.
func (m *Host) fieldNames(r *request) *interp.Value {
	record := m.modelOf(catalog.SQL.ORM, m.typeOf(r.arg(0)))
	if record == nil {
		return nil
	}
	quote := "`"
	if m.Plain(r.arg(1)).Text == "true" {
		quote = ""
	}
	var names []string
	for _, field := range record.fields {
		names = append(names, quote+field.Column+quote)
	}
	return m.listOf(r.result, names)
}

func (m *Host) without(r *request) *interp.Value {
	names, known := m.texts(r.args[:1])
	dropped, droppedKnown := m.texts(r.args[1:])
	if !known || !droppedKnown {
		return nil
	}
	return m.listOf(r.result, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(dropped, name) }))
}

// numbered gives "a = $2, b = $3", which leaves $1 for the primary key.
func (m *Host) numbered(r *request) *interp.Value {
	names, known := m.texts(r.args)
	if !known {
		return nil
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%s = $%d", name, i+2)
	}
	return interp.TextValue(strings.Join(names, ", "))
}

// texts lists the strings that are among args or in their lists, and reports whether all are constant.
func (m *Host) texts(args []*interp.Value) (texts []string, known bool) {
	for _, item := range m.flatten(args) {
		if item = m.Plain(item); item.Op != trace.OpConst {
			return nil, false
		}
		texts = append(texts, item.Text)
	}
	return texts, true
}

func (m *Host) listOf(t *flow.Type, texts []string) *interp.Value {
	var values []*interp.Value
	for _, text := range texts {
		values = append(values, interp.TextValue(text))
	}
	return m.listOfValues(t, values)
}

func (m *Host) listOfValues(t *flow.Type, values []*interp.Value) *interp.Value {
	number := func(n int) *interp.Value {
		return m.NewValue(interp.Value{Op: trace.OpConst, Type: interp.NumberType, Text: strconv.Itoa(n)})
	}
	list := m.Allocate(t)
	list.Length = number(len(values))
	for i, v := range values {
		m.Assign(m.Item(list, number(i), t.Elem), v)
	}
	return m.AddressOf(list)
}
