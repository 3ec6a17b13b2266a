package sqltext

import (
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// An operator is one spelling of a comparison. Its mirror is its op with the sides exchanged.
type operator struct{ phrase, op, mirror string }

var equals = operator{"=", "=", "="}

// operators has the longer spellings first.
var operators = []operator{
	{"= any", "in", ""}, {"!= all", "notin", ""}, {"<> all", "notin", ""},
	equals, {"==", "=", "="}, {"<=>", "=", "="}, {"!=", "!=", "!="}, {"<>", "!=", "!="},
	{"<", "<", ">"}, {"<=", "<=", ">="}, {">", ">", "<"}, {">=", ">=", "<="},
	{"is null", "null", ""}, {"isnull", "null", ""}, {"is not null", "notnull", ""}, {"notnull", "notnull", ""},
	{"is not distinct from", "=", "="}, {"is distinct from", "!=", "!="}, {"is not", "!=", "!="}, {"is", "=", "="},
	{"not in", "notin", ""}, {"not", "other", ""}, {"in", "in", ""},
	{"like", "like", ""}, {"ilike", "like", ""}, {"between", "between", ""},
}

// comparison reads left OP right, and reports whether the conjunct has that form.
func (f *filter) comparison(list syntax.List) bool {
	for i := 1; i < len(list); i++ {
		if list[i].Kind != syntax.Symbol && !keywords[list[i].Text] {
			continue
		}
		for _, o := range operators {
			if right := list[i:]; right.Take(o.phrase) {
				return o.op != "other" && f.compare(list[:i], o, right)
			}
		}
	}
	return false
}

func (f *filter) compare(left syntax.List, o operator, right syntax.List) bool {
	f.partial = f.partial || (len(left) == 1 && left[0].Kind == syntax.Hole)
	if o.op == "between" {
		low, high, _ := right.Cut("and")
		return f.compare(left, operator{op: ">="}, low) && f.compare(left, operator{op: "<="}, high)
	}
	if f.isOuter(left) && o.mirror != "" && !f.isOuter(right) && f.compareColumn(right, operator{op: o.mirror}, left) {
		return true
	}
	if f.compareColumn(left, o, right) || (o.mirror != "" && f.compareColumn(right, operator{op: o.mirror}, left)) {
		return true
	}
	if f.compareSubquery(left, o.op, right) || (o.mirror != "" && f.compareSubquery(right, o.mirror, left)) {
		return true
	}
	if o.op == "in" || o.op == "notin" {
		return f.compareSubquery(right, o.op, left)
	}
	if o.op != "=" || len(left) != 1 || len(right) != 1 {
		return false
	}
	if left[0].Kind == syntax.Number {
		return left[0].Text == right[0].Text // 1 = 1 only gives a query builder something to append to.
	}
	return left[0].Kids.Has(",") && !isQuery(right[0]) && f.compareRows(left[0].Kids.Split(","), right[0].Kids.Split(","))
}

func (f *filter) compareColumn(tested syntax.List, o operator, value syntax.List) bool {
	column, found := testedColumn(tested)
	if !found {
		return false
	}
	p := Predicate{Op: o.op, Value: ReadExpr(value), Sub: f.reader.firstSubquery(value)}
	p.Fold = o.phrase == "ilike" || FoldsCase(tested) || slices.ContainsFunc(value, ignoresCase)
	if (o.op == "in" || o.op == "notin") && p.Sub == nil {
		p.List = members(value)
	}
	if f.isOuter(value) {
		p.Outer = value[0].Text
	}
	f.add(column, p)
	return true
}

// isOuter reports whether a value is a column of some table that the statement does not name.
func (f *filter) isOuter(value syntax.List) bool {
	if len(value) != 1 || !isColumnName(value[0]) || value[0].Qualifier == "" || f.aliases == nil {
		return false
	}
	_, named := f.aliases[value[0].Qualifier]
	return !named
}

// members reads (a, b) or PostgreSQL's (ARRAY[a, b]).
func members(list syntax.List) []Expr {
	if list = list.Unwrap(); list.Take("array") {
		list = list.At(0).Kids
	}
	var values []Expr
	for _, member := range list.Split(",") {
		values = append(values, ReadExpr(member))
	}
	return values
}

// compareSubquery reads a comparison whose tested side is a subquery, perhaps with something added.
// What is added moves over to the other side: (q) + a <= b is (q) <= b - a.
func (f *filter) compareSubquery(tested syntax.List, op string, value syntax.List) bool {
	terms := []syntax.List{tested}
	if len(tested) > 1 {
		terms = tested.Split("+")
	}
	for i, term := range terms {
		term, subtracted, _ := term.Cut("-")
		if sub := f.resultOf(term); sub != nil {
			for _, moved := range slices.Concat(terms[:i], terms[i+1:], subtracted.Split("-")) {
				value = slices.Concat(value, syntax.List{{Kind: syntax.Symbol, Text: "-"}}, moved)
			}
			f.predicates = append(f.predicates, Predicate{Op: op, Value: ReadExpr(value), Sub: sub})
			return true
		}
	}
	return false
}

// resultOf returns the read whose result the term is, perhaps with a default for null; nil if it is anything else.
func (f *filter) resultOf(term syntax.List) *Statement {
	name, args := term.Call(0)
	switch {
	case len(term) == 1 && isQuery(term[0]):
		return f.reader.subquery(term[0])
	case len(term) == 1:
		return f.resultOf(term[0].Kids)
	case len(term) != 2:
		return nil
	case name == "coalesce" || name == "ifnull":
		first, _, _ := args.Cut(",")
		return f.resultOf(first)
	}
	if aggregated, _ := aggregate(term); f.grouped != nil && aggregated != "" {
		return f.grouped.selecting(output(term, nil))
	}
	return nil
}

func (f *filter) compareRows(left, right []syntax.List) bool {
	if len(left) != len(right) {
		return false
	}
	for i := range left {
		if !f.compare(left[i], equals, right[i]) {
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

// FoldsCase reports whether a value passes through lower(), upper() or a collation that ignores letter case.
func FoldsCase(value syntax.List) bool {
	folds := false
	value.Walk(func(in syntax.List, i int) {
		name, _ := in.Call(i)
		folds = folds || name == "lower" || name == "upper" || ignoresCase(in[i])
	})
	return folds
}

func ignoresCase(n syntax.Node) bool { return n.NoCase }
