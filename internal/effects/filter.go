package effects

import (
	"cmp"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/sqltext"
)

// primaryKey stands for the primary key's column until the table is known.
const primaryKey = "(key)"

func predicate(name, operator string, v *Value) Predicate {
	if name == "" {
		return Predicate{Op: "other"}
	}
	return Predicate{Column: canon(name), Name: name, Op: operator, Value: v}
}

// comparisons maps the builders' map types, and MongoDB's operators, to what they test.
var comparisons = map[string]string{
	"Neq": "!=", "NotEq": "!=", "$ne": "!=", "Lt": "<", "$lt": "<", "Lte": "<=", "LtOrEq": "<=", "$lte": "<=",
	"Gt": ">", "$gt": ">", "Gte": ">=", "GtOrEq": ">=", "$gte": ">=", "$eq": "=", "$in": "in", "Like": "like", "ILike": "like",
}

// conditions reads a builder's condition in any of the forms that libraries accept.
func (m *machine) conditions(st *statement, args []*Value) []Predicate {
	if len(args) == 0 {
		return nil
	}
	given, v := m.narrow(args[0]), m.likely(args[0])
	switch t := given.typ.Deref(); {
	case v.op == opZero && t.Kind != flow.Struct:
		return nil
	case m.isText(given):
		text := m.spellSQL(given)
		if len(args) == 1 && !strings.ContainsAny(text, " =<>") && (text == sqltext.Hole || st.library.KeyInline) {
			return []Predicate{{Column: primaryKey, Op: "=", Value: v}}
		}
		predicates := m.bindPredicates(sqltext.ParseWhere(text), args[1:])
		if len(args) == 2 && len(predicates) == 1 && !strings.ContainsAny(text, " =<>?") {
			predicates[0].Value = m.frozen(args[1]) // Where("name", value)
		}
		return predicates
	case v.op == opHandle:
		predicates := m.statementOf(m.handleOf(given, st.library), st.library)
		if predicates.raw != nil && predicates.verb == catalog.NoVerb {
			return m.conditions(st, append([]*Value{predicates.raw}, predicates.arguments...))
		}
		return append(predicates.Where, m.conditions(st, args[1:])...)
	case t.Kind == flow.Number || v.typ.Kind == flow.Number:
		return []Predicate{{Column: primaryKey, Op: "=", Value: v}}
	case m.modelOf(st.library.ORM, m.typeOf(given)) != nil:
		return m.exampleConditions(st, given)
	case v.op == opStruct && (t.Base() == "Eq" || comparisons[t.Base()] != ""): // as gorm's clause.Eq
		column, operator := m.columnName(m.field(v, "Column", flow.Unknown)), cmp.Or(comparisons[t.Base()], "=")
		return append([]Predicate{predicate(column, operator, m.frozen(m.field(v, "Value", flow.Unknown)))}, m.conditions(st, args[1:])...)
	case t.Base() == "And":
		var predicates []Predicate
		for _, part := range m.flatten(args[:1]) {
			predicates = append(predicates, m.conditions(st, []*Value{part})...)
		}
		return predicates
	}
	return append(m.documentConditions(given), m.conditions(st, args[1:])...)
}

func (m *machine) documentConditions(document *Value) []Predicate {
	entries, complete := m.document(document)
	var predicates []Predicate
	for _, e := range entries {
		p := predicate(e.key[strings.LastIndexByte(e.key, '.')+1:], "=", m.frozen(e.value))
		nested, _ := m.document(e.value)
		switch operator := comparisons[document.typ.Base()]; {
		case strings.HasPrefix(e.key, "$"):
			p = Predicate{Op: "other"}
		case len(nested) > 0 && comparisons[nested[0].key] != "":
			p.Op, p.Value = comparisons[nested[0].key], m.frozen(nested[0].value)
		case operator != "":
			p.Op = operator
		case m.narrow(e.value).op == opZero:
			p.Op = "null"
		case m.narrow(e.value).typ.Kind == flow.Slice:
			p.Op = "in"
		}
		predicates = append(predicates, p)
	}
	if !complete || len(entries) == 0 && document.typ.Kind != flow.Map {
		predicates = append(predicates, Predicate{Op: "other"})
	}
	return predicates
}

// exampleConditions makes a condition of each field that is set in a record.
func (m *machine) exampleConditions(st *statement, example *Value) []Predicate {
	if st.model == nil {
		m.useModel(st, example)
	}
	var predicates []Predicate
	record := m.recordOf(example)
	if record.op != opZero && (record.op != opStruct || record.args[0].op != opZero) {
		return []Predicate{{Op: "other"}}
	}
	for _, field := range m.modelOf(st.library.ORM, m.typeOf(example)).fields {
		if v := m.fieldAt(record, field); !m.blank(v, 0) {
			predicates = append(predicates, predicate(field.Column, "=", m.frozen(v)))
		}
	}
	return predicates
}

// bind gives the value of an expression in SQL text.
func (m *machine) bind(expr sqltext.Expr, args []*Value) *Value {
	if expr.IsLiteral {
		switch expr.Literal {
		case "null":
			return nilValue
		case "true", "false":
			return &Value{op: opConst, typ: boolType, text: expr.Literal}
		}
		literal := &Value{op: opConst, typ: numberType, text: expr.Literal}
		if _, ok := literal.integer(); !ok {
			literal.typ = stringType
		}
		return literal
	}
	var values []*Value
	for _, param := range expr.Params {
		values = append(values, m.argument(param, args))
	}
	if len(values) == 1 && (expr.IsParam || len(expr.Columns) == 0) {
		return values[0]
	}
	return unknown(flow.Unknown, values...)
}

func (m *machine) argument(param sqltext.Param, args []*Value) *Value {
	if param.Name == "" {
		if param.Index < 0 || param.Index >= len(args) {
			return unknown(flow.Unknown)
		}
		return m.frozen(args[param.Index])
	}
	for _, arg := range args {
		entries, _ := m.document(arg)
		for _, e := range entries {
			if canon(e.key) == canon(param.Name) {
				return m.frozen(e.value)
			}
		}
		if named := m.modelOf(catalog.SQL.ORM, m.typeOf(arg)); named != nil {
			if field := named.byColumn(canon(param.Name)); field != nil {
				return m.frozen(m.fieldAt(m.recordOf(arg), field))
			}
		}
	}
	return m.opaque(flow.Unknown, "", args)
}

func (m *machine) bindPredicates(parsed []sqltext.Predicate, args []*Value) []Predicate {
	predicates := make([]Predicate, len(parsed))
	for i, p := range parsed {
		predicates[i] = predicate(p.Column, p.Op, m.bind(p.Value, args))
		for _, column := range p.Value.Columns {
			predicates[i].Mentions = append(predicates[i].Mentions, canon(column))
		}
	}
	return predicates
}

func (m *machine) bindAssignment(parsed sqltext.Assignment, args []*Value) Assignment {
	set := Assignment{Column: canon(parsed.Column), Name: parsed.Column, Value: m.bind(parsed.Value, args)}
	for _, column := range parsed.Value.Columns {
		set.Relative = set.Relative || canon(column) == set.Column
	}
	if parsed.Sign != 0 {
		amount := oneNumber
		if len(parsed.Value.Params) > 0 {
			amount = m.argument(parsed.Value.Params[0], args)
		}
		set.Sign, set.Value = m.signed(parsed.Sign, amount)
	}
	return set
}
