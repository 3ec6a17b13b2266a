package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// primaryKey stands for the primary key's column until the table is known.
const primaryKey = "(key)"

func predicate(name, operator string, v *trace.Term) trace.Predicate {
	if name == "" {
		return trace.Predicate{Op: "other"}
	}
	return trace.Predicate{Column: canon(name), Name: name, Op: operator, Value: v}
}

// mentioning is a condition of which only the columns are known, such as a disjunction of these.
func mentioning(predicates []trace.Predicate) trace.Predicate {
	other := trace.Predicate{Op: "other"}
	for _, p := range predicates {
		other.Mentions = append(append(other.Mentions, p.Column), p.Mentions...)
	}
	return other
}

// comparisons maps the builders' map types, and MongoDB's operators, to what they test.
var comparisons = map[string]string{
	"Neq": "!=", "NotEq": "!=", "$ne": "!=", "Lt": "<", "$lt": "<", "Lte": "<=", "LtOrEq": "<=", "$lte": "<=",
	"Gt": ">", "$gt": ">", "Gte": ">=", "GtOrEq": ">=", "$gte": ">=", "$eq": "=", "$in": "in", "Like": "like", "ILike": "like",
	"eq": "=", "neq": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">=", "in": "in",
}

// conditions reads a builder's condition in any of the forms that libraries accept.
func (m *Host) conditions(st *statement, args []*interp.Value) []trace.Predicate {
	if len(args) == 0 {
		return nil
	}
	given, v := m.Narrow(args[0]), m.Likely(args[0])
	switch t := given.Type.Deref(); {
	case v.Op == trace.OpZero && t.Kind != flow.Struct:
		return nil
	case v.Op == trace.OpHandle:
		predicates := m.statementOf(m.handleOf(given, st.library), st.library)
		if predicates.raw != nil && predicates.verb == state.NoVerb {
			predicates.Where = m.conditions(st, append([]*interp.Value{predicates.raw}, predicates.arguments...))
		}
		return append(predicates.Where, m.conditions(st, args[1:])...)
	case m.isText(given):
		text := m.spellSQL(given)
		if len(args) == 1 && !strings.ContainsAny(text, " =<>") && (text == sqltext.Hole || st.library.KeyInline) {
			return []trace.Predicate{{Column: primaryKey, Op: "=", Value: m.Term(v)}}
		}
		if len(args) > 1 && m.termStep(args[1]) != nil && !strings.Contains(text, "?") { // text among terms
			return append(m.conditions(st, args[:1]), m.conditions(st, args[1:])...)
		}
		predicates := m.bindPredicates(sqltext.ParseWhere(completed(text)), args[1:])
		if len(args) == 2 && len(predicates) == 1 && !strings.ContainsAny(text, " =<>?") {
			predicates[0].Value = m.Frozen(args[1]) // Where("name", value)
		}
		return predicates
	case t.Kind == flow.Number || v.Type.Kind == flow.Number:
		return []trace.Predicate{{Column: primaryKey, Op: "=", Value: m.Term(v)}}
	case m.modelOf(st.library.ORM, m.typeOf(given)) != nil:
		return m.exampleConditions(st, given)
	case v.Op == trace.OpStruct && (t.Base() == "Eq" || comparisons[t.Base()] != ""): // as gorm's clause.Eq
		column, operator := m.columnOf(m.FieldOf(v, "Column", flow.Unknown)), cmp.Or(comparisons[t.Base()], "=")
		first := predicate(column, operator, m.Frozen(m.FieldOf(v, "Value", flow.Unknown)))
		return append([]trace.Predicate{first}, m.conditions(st, args[1:])...)
	case m.expression(v) != nil:
		return append(m.conditions(st, m.expression(v)), m.conditions(st, args[1:])...)
	case t.Base() == "And":
		return m.allConditions(st, given)
	case t.Base() == "Or":
		return []trace.Predicate{mentioning(m.allConditions(st, given))}
	}
	return append(m.documentConditions(st, given), m.conditions(st, args[1:])...)
}

// allConditions reads each member of a list of conditions.
func (m *Host) allConditions(st *statement, list *interp.Value) (predicates []trace.Predicate) {
	for _, part := range m.flatten([]*interp.Value{list}) {
		if part == list {
			return []trace.Predicate{{Op: "other"}}
		}
		predicates = append(predicates, m.conditions(st, []*interp.Value{part})...)
	}
	return predicates
}

// filterByOwn has a statement pick the rows in which the named fields are as in its record.
func (m *Host) filterByOwn(st *statement, names []*interp.Value) {
	st.byKey = len(names) == 0
	for _, name := range m.columnNames(names) {
		if st.model != nil && st.model.byColumn(name) != nil {
			st.Where = append(st.Where, predicate(st.model.byColumn(name).Column, "=", m.Frozen(m.ownField(st, name))))
		} else {
			st.Where = append(st.Where, trace.Predicate{Op: "other"})
		}
	}
}

// completed adds the placeholder that some builders let a condition leave out, as in "seats >".
func completed(text string) string {
	if text = strings.TrimSpace(text); strings.TrimRight(text, "=<>") != text {
		return text + " ?"
	}
	return text
}

func (m *Host) documentConditions(st *statement, document *interp.Value) []trace.Predicate {
	entries, complete := m.document(document)
	var predicates []trace.Predicate
	for _, e := range entries {
		p := predicate(e.Key[strings.LastIndexByte(e.Key, '.')+1:], "=", m.Frozen(e.Value))
		if strings.ContainsAny(e.Key, "=<>") { // as in g.Map{"seats >": 0}
			predicates = append(predicates, m.bindPredicates(sqltext.ParseWhere(completed(e.Key)), []*interp.Value{e.Value})...)
			continue
		}
		nested, _ := m.document(e.Value)
		switch operator := comparisons[document.Type.Base()]; {
		case e.Key == "$and":
			predicates = append(predicates, m.allConditions(st, e.Value)...)
			continue
		case e.Key == "$or" || e.Key == "$nor":
			p = mentioning(m.allConditions(st, e.Value))
		case strings.HasPrefix(e.Key, "$"):
			p = trace.Predicate{Op: "other"}
		case len(nested) > 0 && (comparisons[nested[0].Key] != "" || strings.HasPrefix(nested[0].Key, "$")):
			for _, test := range nested {
				predicates = append(predicates, m.compared(p, test.Key, test.Value))
			}
			continue
		case m.Likely(e.Value).Op == trace.OpHandle: // as upper/db's Gt(1)
			if words := m.builtWords(e.Value, st.library); len(words) == 2 {
				p = m.compared(p, m.spellSQL(words[0]), words[1])
			} else {
				p = m.compared(p, "", e.Value)
			}
		case operator == "!=" && m.Narrow(e.Value).Op == trace.OpZero:
			p.Op = "notnull"
		case operator != "":
			p.Op = operator
		case m.Narrow(e.Value).Op == trace.OpZero:
			p.Op = "null"
		case m.Narrow(e.Value).Type.Kind == flow.Slice:
			p.Op = "in"
		}
		predicates = append(predicates, p)
	}
	if !complete || len(entries) == 0 && document.Type.Kind != flow.Map {
		predicates = append(predicates, trace.Predicate{Op: "other"})
	}
	return predicates
}

// compared gives a condition on a column the operator that a library calls by this name.
func (m *Host) compared(p trace.Predicate, name string, v *interp.Value) trace.Predicate {
	p.Op, p.Value = cmp.Or(comparisons[name], comparisons[strings.ToLower(name)], "other"), m.Frozen(v)
	switch {
	case name == "$exists" && m.Plain(v).Text == "false":
		p.Op = "null"
	case name == "$exists", p.Op == "!=" && m.Narrow(v).Op == trace.OpZero:
		p.Op = "notnull"
	case p.Op == "other":
		p.Mentions = []string{p.Column}
	}
	return p
}

// exampleConditions makes a condition of each field that is set in a record.
func (m *Host) exampleConditions(st *statement, example *interp.Value) []trace.Predicate {
	if st.model == nil {
		m.useModel(st, example)
	}
	var predicates []trace.Predicate
	record := m.recordOf(example)
	if record.Op != trace.OpZero && (record.Op != trace.OpStruct || record.Args[0].Op != trace.OpZero) {
		return []trace.Predicate{{Op: "other"}}
	}
	for _, field := range m.modelOf(st.library.ORM, m.typeOf(example)).fields {
		if v := m.fieldAt(record, field); !m.Blank(v, 0) {
			predicates = append(predicates, predicate(field.Column, "=", m.Frozen(v)))
		}
	}
	return predicates
}

// bind gives the value of an expression in SQL text.
func (m *Host) bind(expr sqltext.Expr, args []*interp.Value) *trace.Term {
	return m.Frozen(m.evaluate(expr, args))
}

func (m *Host) evaluate(expr sqltext.Expr, args []*interp.Value) *interp.Value {
	if expr.IsLiteral {
		switch expr.Literal {
		case "null":
			return interp.NilValue
		case "true", "false":
			return m.NewValue(interp.Value{Op: trace.OpConst, Type: interp.BoolType, Text: expr.Literal})
		}
		literal := m.NewValue(interp.Value{Op: trace.OpConst, Type: interp.NumberType, Text: expr.Literal})
		if _, ok := literal.Integer(); !ok {
			literal.Type = interp.StringType
		}
		return literal
	}
	var values []*interp.Value
	for _, param := range expr.Params {
		values = append(values, m.argument(param, args))
	}
	if len(values) == 1 && (expr.IsParam || (len(expr.Columns) == 0 && !expr.Nested && !expr.Now && m.isText(values[0]))) {
		return values[0]
	}
	if expr.Offset != 0 {
		return m.Across(m.Narrow(values[0]).Unboxed(), func(v *interp.Value) *interp.Value { return m.shifted(v, expr.Offset) })
	}
	return m.Opaque(flow.Unknown, "", values)
}

// shifted is v plus an offset. It is the old value where that undoes the code's own step, as "version = :version - 1" does.
func (m *Host) shifted(v *interp.Value, offset int) *interp.Value {
	if v.Op == trace.OpChanged && len(v.Args) == 2 {
		if n, ok := v.Args[1].Integer(); ok && ((v.Text == "+" && n == -offset) || (v.Text == "-" && n == offset)) {
			return v.Args[0]
		}
	}
	return m.Opaque(flow.Unknown, "", []*interp.Value{v})
}

func (m *Host) argument(param sqltext.Param, args []*interp.Value) *interp.Value {
	if param.Name == "" {
		if param.Index < 0 || param.Index >= len(args) {
			return m.Unknown(flow.Unknown)
		}
		return args[param.Index]
	}
	for _, arg := range args {
		entries, _ := m.document(arg)
		for _, e := range entries {
			if canon(e.Key) == canon(param.Name) {
				return e.Value
			}
		}
		if named := m.modelOf(catalog.SQL.ORM, m.typeOf(arg)); named != nil {
			if field := named.byColumn(canon(param.Name)); field != nil {
				return m.fieldAt(m.recordOf(arg), field)
			}
		}
	}
	return m.Opaque(flow.Unknown, "", args)
}

// testsOnlyArguments reports whether a condition is the same for every row and at every time, as "$2 > 0" is.
func testsOnlyArguments(p sqltext.Predicate) bool {
	return p.Column == "" && len(p.Value.Params) > 0 && len(p.Value.Columns) == 0 && !p.Value.Nested && !p.Value.Now
}

func (m *Host) bindPredicates(parsed []sqltext.Predicate, args []*interp.Value) []trace.Predicate {
	parsed = slices.DeleteFunc(slices.Clone(parsed), testsOnlyArguments)
	predicates := make([]trace.Predicate, len(parsed))
	for i, p := range parsed {
		predicates[i] = predicate(p.Column, p.Op, m.bind(p.Value, args))
		predicates[i].Fold, predicates[i].Joined = p.Fold, p.Joined != ""
		for _, member := range p.List {
			predicates[i].List = append(predicates[i].List, m.bind(member, args))
		}
		for _, column := range p.Value.Columns {
			predicates[i].Mentions = append(predicates[i].Mentions, canon(column))
		}
	}
	return predicates
}

func (m *Host) bindAssignment(parsed sqltext.Assignment, args []*interp.Value) trace.Assignment {
	v := m.evaluate(parsed.Value, args)
	set := trace.Assignment{Column: canon(parsed.Column), Name: parsed.Column, Value: m.Frozen(v), RuledOut: m.RuledOut(v)}
	for _, column := range parsed.Value.Columns {
		set.Relative = set.Relative || canon(column) == set.Column
	}
	if parsed.Sign != 0 {
		amount := interp.OneNumber
		if len(parsed.Value.Params) > 0 {
			amount = m.argument(parsed.Value.Params[0], args)
		}
		set.Sign, set.Value = m.Signed(parsed.Sign, amount)
	}
	return set
}
