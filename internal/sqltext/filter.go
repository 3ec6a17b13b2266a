package sqltext

import "github.com/racevet/racevet/internal/sqltext/syntax"

// A filter gathers the conjuncts of a WHERE clause.
type filter struct {
	reader  *reader
	table   string
	aliases map[string]string
	// grouped is the read whose rows an aggregate counts, in a HAVING clause.
	grouped *Statement

	predicates []Predicate
	partial    bool
}

// ReadFilter reads a condition from its nodes.
func ReadFilter(list syntax.List) []Predicate {
	f := filter{reader: &reader{}}
	f.read(list)
	return f.predicates
}

func (f *filter) read(list syntax.List) {
	if len(splitLogical(list, "xor")) > 1 {
		f.other(list)
		return
	}
	if arms := splitLogical(list, "or"); len(arms) > 1 {
		f.disjunction(list, arms)
		return
	}
	for _, conjunct := range splitLogical(list, "and") {
		f.partial = f.partial || danglingHole(conjunct)
		f.conjunct(trimHoles(conjunct))
	}
}

func (f *filter) disjunction(whole syntax.List, arms []syntax.List) {
	f.partial = f.partial || danglingHole(whole)
	p := opaque(whole)
	for _, list := range arms {
		arm := filter{reader: f.reader, table: f.table, aliases: f.aliases, grouped: f.grouped}
		if arm.read(list); arm.partial {
			arm.other(nil)
		}
		p.Any = append(p.Any, arm.predicates)
	}
	f.predicates = append(f.predicates, p)
}

// splitLogical cuts at each use of the operator that belongs to no BETWEEN or CASE.
func splitLogical(list syntax.List, operator string) []syntax.List {
	var parts []syntax.List
	start, cases, between := 0, 0, false
	for i, n := range list {
		switch {
		case n.Is("case"):
			cases++
		case cases > 0 && n.Is("end"):
			cases--
		case cases > 0:
		case n.Is("between"):
			between = true
		case n.Is("and") && between:
			between = false
		case n.Is(operator):
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	return append(parts, list[start:])
}

func (f *filter) conjunct(list syntax.List) {
	first, negated := list.At(0), list.From(1).Unwrap()
	switch {
	case saysNothing(list):
	case len(list) == 1 && first.Kind == syntax.Group && !isQuery(first):
		f.read(first.Kids)
	case len(list) == 1 && isColumnName(first):
		f.add(first, Predicate{Op: "=", Value: truth("true")})
	case isExists(list):
		f.exists("exists", list)
	case first.Is("not") && isExists(negated):
		f.exists("notexists", negated)
	case first.Is("not") && len(negated) == 1 && isColumnName(negated[0]):
		f.add(negated[0], Predicate{Op: "=", Value: truth("false")})
	case first.Is("not", "case"), !f.comparison(list):
		f.other(list)
	}
}

// saysNothing reports whether a conjunct is empty, always true, or wholly unknown.
func saysNothing(list syntax.List) bool {
	if len(list) != 1 {
		return len(list) == 0
	}
	return list[0].Kind == syntax.Hole || list[0].Is("true") || (list[0].Kind == syntax.Number && list[0].Text == "1")
}

func isExists(list syntax.List) bool {
	return len(list) == 2 && list[0].Is("exists") && isQuery(list[1])
}

func (f *filter) exists(op string, list syntax.List) {
	f.predicates = append(f.predicates, Predicate{Op: op, Value: ReadExpr(list), Sub: f.reader.subquery(list[1])})
}

func truth(value string) Expr { return Expr{Literal: value, IsLiteral: true} }

func (f *filter) add(column syntax.Node, p Predicate) {
	p.Column = column.Text
	if table := f.aliases[column.Qualifier]; table != f.table {
		p.Joined = table
	}
	f.predicates = append(f.predicates, p)
}

func (f *filter) other(list syntax.List) {
	p := opaque(list)
	p.Sub = f.reader.firstSubquery(list)
	f.predicates = append(f.predicates, p)
}

// opaque describes a condition only by what it mentions.
func opaque(list syntax.List) Predicate {
	p := Predicate{Op: "other", Value: ReadExpr(list)}
	if len(p.Value.Columns) == 1 {
		p.Column = p.Value.Columns[0]
	}
	return p
}
