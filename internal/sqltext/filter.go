package sqltext

import "github.com/racevet/racevet/internal/sqltext/syntax"

// A filter gathers the conjuncts of a WHERE clause.
type filter struct {
	table   string
	aliases map[string]string

	predicates []Predicate
	partial    bool
}

// ReadFilter reads a condition from its nodes.
func ReadFilter(list syntax.List) []Predicate {
	var f filter
	f.read(list)
	return f.predicates
}

func (f *filter) read(list syntax.List) {
	conjuncts, disjunction := splitConjuncts(list)
	if disjunction {
		f.partial = f.partial || danglingHole(list)
		f.other(list)
		return
	}
	for _, conjunct := range conjuncts {
		f.partial = f.partial || danglingHole(conjunct)
		f.conjunct(trimHoles(conjunct))
	}
}

// splitConjuncts cuts at each AND that belongs to no BETWEEN or CASE, and reports an OR beside them.
func splitConjuncts(list syntax.List) (conjuncts []syntax.List, disjunction bool) {
	start, cases, between := 0, 0, false
	for i, n := range list {
		switch {
		case n.Is("case"):
			cases++
		case cases > 0 && n.Is("end"):
			cases--
		case cases > 0:
		case n.Is("or", "xor"):
			return nil, true
		case n.Is("between"):
			between = true
		case n.Is("and") && between:
			between = false
		case n.Is("and"):
			conjuncts, start = append(conjuncts, list[start:i]), i+1
		}
	}
	return append(conjuncts, list[start:]), false
}

func (f *filter) conjunct(list syntax.List) {
	switch first := list.At(0); {
	case len(list) == 0, len(list) == 1 && (first.Kind == syntax.Hole || first.Is("true") || first.Kind == syntax.Number && first.Text == "1"):
	case len(list) == 1 && first.Kind == syntax.Group && !isQuery(first):
		f.read(first.Kids)
	case len(list) == 1 && isColumnName(first):
		f.add(first, "=", truth("true"))
	case first.Is("not") && len(list[1:].Unwrap()) == 1 && isColumnName(list[1:].Unwrap()[0]):
		f.add(list[1:].Unwrap()[0], "=", truth("false"))
	case first.Is("not", "case"), !f.comparison(list):
		f.other(list)
	}
}

func truth(value string) Expr { return Expr{Literal: value, IsLiteral: true} }

// operators lists the comparisons, longer spellings first. Mirror is op with the sides exchanged.
var operators = []struct{ phrase, op, mirror string }{
	{"= any", "in", ""}, {"=", "=", "="}, {"==", "=", "="}, {"<=>", "=", "="}, {"!=", "!=", "!="}, {"<>", "!=", "!="},
	{"<", "<", ">"}, {"<=", "<=", ">="}, {">", ">", "<"}, {">=", ">=", "<="},
	{"is null", "null", ""}, {"isnull", "null", ""}, {"is not null", "notnull", ""}, {"notnull", "notnull", ""},
	{"is not distinct from", "=", "="}, {"is distinct from", "!=", "!="}, {"is not", "!=", "!="}, {"is", "=", "="},
	{"not", "other", ""}, {"in", "in", ""}, {"like", "like", ""}, {"ilike", "like", ""}, {"between", "between", ""},
}

// comparison reads left OP right, and reports whether the conjunct has that form.
func (f *filter) comparison(list syntax.List) bool {
	for i := 1; i < len(list); i++ {
		if list[i].Kind != syntax.Symbol && !keywords[list[i].Text] {
			continue
		}
		for _, o := range operators {
			if right := list[i:]; right.Take(o.phrase) {
				return f.compare(list[:i], o.op, o.mirror, right)
			}
		}
	}
	return false
}

func (f *filter) compare(left syntax.List, op, mirror string, right syntax.List) bool {
	f.partial = f.partial || len(left) == 1 && left[0].Kind == syntax.Hole
	column, found := testedColumn(left)
	switch {
	case found && op == "between":
		low, high, _ := right.Cut("and")
		f.add(column, ">=", ReadExpr(low))
		f.add(column, "<=", ReadExpr(high))
	case found && op != "other":
		f.add(column, op, ReadExpr(right))
	case op == "=" && len(left) == 1 && len(right) == 1 && left[0].Kind == syntax.Number && left[0].Text == right[0].Text:
		// 1 = 1 only gives a query builder something to append to.
	case op == "=" && len(left) == 1 && len(right) == 1 && left[0].Kids.Has(",") && !isQuery(right[0]):
		return f.compareRows(left[0].Kids.Split(","), right[0].Kids.Split(","))
	default:
		if column, found = testedColumn(right); !found || mirror == "" {
			return false
		}
		f.add(column, mirror, ReadExpr(left))
	}
	return true
}

func (f *filter) compareRows(left, right []syntax.List) bool {
	if len(left) != len(right) {
		return false
	}
	for i := range left {
		if !f.compare(left[i], "=", "=", right[i]) {
			f.other(left[i])
		}
	}
	return true
}

var normalizers = words("lower upper trim btrim ltrim rtrim unaccent date coalesce ifnull")

func testedColumn(list syntax.List) (syntax.Node, bool) {
	list = list.Unwrap()
	list.Skip("binary")
	if name, args := list.Call(0); len(list) == 2 && normalizers[name] {
		first, _, _ := args.Cut(",")
		return testedColumn(first)
	}
	return list.At(0), len(list) == 1 && isColumnName(list[0])
}

func (f *filter) add(column syntax.Node, op string, value Expr) {
	p := Predicate{Column: column.Text, Op: op, Value: value}
	if table := f.aliases[column.Qualifier]; table != f.table {
		p.Joined = table
	}
	f.predicates = append(f.predicates, p)
}

func (f *filter) other(list syntax.List) {
	p := Predicate{Op: "other", Value: ReadExpr(list)}
	if len(p.Value.Columns) == 1 {
		p.Column = p.Value.Columns[0]
	}
	f.predicates = append(f.predicates, p)
}
