package sqltext

import (
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// Formula is an output that the database works out from columns, aggregates and other reads:
//
//	cap - sold
//	owner IS NULL
//	(SELECT count(*) FROM seats WHERE event_id = e.id) < e.cap
type Formula struct {
	// Op is one of + - * = != < <= > >= and or, with two Operands, or null, notnull or not, with one. It is empty for a leaf.
	Op       string
	Operands []*Formula

	// A leaf is the first output of another Read, or else a Column or an Aggregate of the statement's own rows, or else a Value.
	Read              *Statement
	Column, Aggregate string
	Value             Expr

	// qualifier is that of the column which a leaf aggregates.
	qualifier string
}

// Leaves lists the leaves of f, which may be nil.
func (f *Formula) Leaves() (leaves []*Formula) {
	if f != nil && f.Op == "" {
		return []*Formula{f}
	} else if f != nil {
		for _, operand := range f.Operands {
			leaves = append(leaves, operand.Leaves()...)
		}
	}
	return leaves
}

// IsPlain reports whether f says no more than the Column and Aggregate of its Output. f may be nil.
func (f *Formula) IsPlain() bool { return f == nil || (f.Op == "" && f.Read == nil) }

// maxFormula is the number of nodes, at one depth, of a formula that is read.
const maxFormula = 32

// infixes lists the operators from the loosest to the tightest.
var infixes = [][]string{{"or"}, {"and"}, {"=", "!=", "<>", "<", "<=", ">", ">="}, {"+", "-"}, {"*"}}

// formula reads a value. It is nil if some part has another form.
func (r *reader) formula(list syntax.List) *Formula {
	for len(list) == 1 && list[0].Kind == syntax.Group && !isQuery(list[0]) {
		list = list[0].Kids
	}
	if len(list) == 0 || len(list) > maxFormula || list.Has("case", "between") {
		return nil
	}
	for level, operators := range infixes {
		if isComparison := level == 2; isComparison {
			if op, operand := cutTest(list); op != "" {
				return r.operation(op, operand)
			}
		}
		for i := len(list) - 2; i > 0; i-- {
			if list[i].Is(operators...) && isOperand(list[i-1]) {
				return r.operation(list[i].Text, list[:i], list[i+1:])
			}
		}
	}
	return r.leaf(list)
}

// cutTest reads NOT x, x IS NULL and x IS NOT NULL.
func cutTest(list syntax.List) (op string, operand syntax.List) {
	if list[0].Is("not") {
		return "not", list[1:]
	}
	if operand, rest, found := list.Cut("is null"); found && len(rest) == 0 {
		return "null", operand
	}
	if operand, rest, found := list.Cut("is not null"); found && len(rest) == 0 {
		return "notnull", operand
	}
	return "", nil
}

func (r *reader) operation(op string, operands ...syntax.List) *Formula {
	f := &Formula{Op: op}
	if op == "<>" {
		f.Op = "!="
	}
	for _, operand := range operands {
		f.Operands = append(f.Operands, r.formula(operand))
	}
	if slices.Contains(f.Operands, nil) {
		return nil
	}
	return f
}

func (r *reader) leaf(list syntax.List) *Formula {
	name, args := list.Call(0)
	switch value := ReadExpr(list); {
	case value.IsLiteral, value.IsParam:
		return &Formula{Value: value}
	case len(list) == 1 && isQuery(list[0]):
		return &Formula{Read: r.subquery(list[0])}
	case len(list) == 1 && isColumnName(list[0]):
		return &Formula{Column: list[0].Text}
	case isExists(list):
		return &Formula{Read: r.subquery(list[1]).selecting(Output{Aggregate: "exists"}), Aggregate: "exists"}
	case len(list) != 2:
		return nil
	case name == "coalesce", name == "ifnull":
		first, _, _ := args.Cut(",")
		return r.formula(first)
	}
	if aggregated, _ := aggregate(list); aggregated == "" || aggregated != name {
		return nil
	}
	f := &Formula{Column: output(list, nil).Column, Aggregate: name}
	args.Walk(func(in syntax.List, i int) {
		if in[i].Text == f.Column && isColumnName(in[i]) {
			f.qualifier = in[i].Qualifier
		}
	})
	return f
}

// join is a table that a statement joins, with the condition of its ON.
type join struct {
	table, alias string
	on           syntax.List
}

// tieFormulas says whose rows each leaf of s's outputs is about. ownsFirst says that s has taken its first subquery's for its own.
func (r *reader) tieFormulas(s *Statement, ownsFirst bool, joins []join) {
	// Where all is aggregated, the statement gives one row whatever it finds.
	hasRows := slices.ContainsFunc(s.Outputs, func(out Output) bool { return out.Aggregate == "" })
	for i := range s.Outputs {
		out := &s.Outputs[i]
		own, others := false, false
		for _, leaf := range out.Formula.Leaves() {
			if ownsFirst && leaf.Read != nil && len(leaf.Read.Outputs) > 0 {
				leaf.Column, leaf.Aggregate = leaf.Read.Outputs[0].Column, leaf.Read.Outputs[0].Aggregate
				leaf.Read, ownsFirst = nil, false
			} else if j, ok := s.joinOf(leaf, joins); ok {
				leaf.Read = r.joinedRead(s, j, Output{Column: leaf.Column, Aggregate: leaf.Aggregate})
			}
			hasRows = hasRows || (leaf.Read == nil && leaf.Aggregate == "" && leaf.Column != "")
			own, others = own || (leaf.Read == nil && leaf.Aggregate != ""), others || leaf.Read != nil
		}
		if others && !own && (hasRows || len(joins) == 0) {
			out.Aggregate = ""
		}
		ownsFirst = ownsFirst && (out.Formula != nil || out.Column+out.Aggregate == "") // it may be within what was not read
	}
}

// joinOf finds the joined table whose rows a leaf aggregates. count(*) counts those of the only one, where s picks one row by its id.
func (s *Statement) joinOf(leaf *Formula, joins []join) (join, bool) {
	if leaf.Aggregate == "" || leaf.Read != nil {
		return join{}, false
	}
	picksOne := slices.ContainsFunc(s.Where, func(p Predicate) bool { return p.Column == "id" && p.Op == "=" && p.Joined == "" })
	for _, j := range joins {
		if j.table != s.Table && (j.alias == leaf.qualifier || (leaf.Column == "*" && picksOne && len(joins) == 1)) {
			return j, true
		}
	}
	return join{}, false
}

// joinedRead restates what s asks of a joined table as a subquery.
func (r *reader) joinedRead(s *Statement, j join, outputs ...Output) *Statement {
	f := filter{reader: r, table: j.table, aliases: map[string]string{j.alias: j.table}}
	f.read(j.on)
	for _, p := range s.Where {
		if p.Joined == j.table {
			p.Joined = ""
			f.predicates = append(f.predicates, p)
		}
	}
	return &Statement{Verb: Select, Table: j.table, Outputs: outputs, Where: f.predicates, Partial: s.Partial || f.partial}
}
