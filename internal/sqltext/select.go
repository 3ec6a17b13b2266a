package sqltext

import (
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// compound reads a SELECT. The later branches of a UNION count as subqueries.
func (r *reader) compound(list syntax.List) Statement {
	first := r.branch(&list)
	for len(list) > 0 {
		list.Skip("all", "distinct")
		s := r.branch(&list)
		r.reads = append(r.reads, s)
	}
	return first
}

func (r *reader) branch(rest *syntax.List) Statement {
	end := slices.IndexFunc(*rest, func(n syntax.Node) bool { return n.Is("union", "intersect", "except") })
	if end < 0 {
		end = len(*rest)
	}
	list := (*rest)[:end]
	*rest = rest.From(end + 1)
	if first := list.Next(); first.Kind == syntax.Group {
		s := r.query(first.Kids)
		r.finish(&s, splitClauses(list), nil)
		return s
	}
	c := splitClauses(list)
	s := Statement{Verb: Select}
	inner := r.outputs(&s, c.head)
	ownsFirst := c.from == nil && len(inner) > 0
	if ownsFirst {
		s.takeSource(inner[0])
		inner = inner[1:]
	}
	r.reads = append(r.reads, inner...)
	aliases, joins := r.joinedSources(&s, c.from)
	s.leadWithOutputs(c, joins)
	r.finish(&s, c, aliases)
	r.tieFormulas(&s, ownsFirst, joins)
	for _, j := range joins {
		seeks := func(p Predicate) bool { return p.Joined == j.table && p.Op == "=" && len(p.Value.Params) > 0 }
		if slices.ContainsFunc(s.Where, seeks) {
			s.Sought = append(s.Sought, r.joinedRead(&s, j))
		}
	}
	return s
}

// leadWithOutputs makes s a read of the table that it joins, if all that it selects is from there:
//
//	SELECT w.balance FROM holders h JOIN wallets w ON w.holder_id = h.id
func (s *Statement) leadWithOutputs(c clauses, joins []join) {
	if len(joins) != 1 || len(s.Joined) != 1 || c.from[0].Text != s.Table || c.from.Has("left") {
		return
	}
	j := &joins[0]
	isOthers := func(item syntax.List) bool { return len(item) == 0 || item[0].Qualifier != j.alias }
	if len(s.Outputs) == 0 || slices.ContainsFunc(c.head.Split(","), isOthers) {
		return
	}
	first := c.from[1:]
	if first.Skip("as"); isColumnName(first.At(0)) {
		j.alias = first[0].Text
	} else {
		j.alias = s.Table
	}
	s.Table, s.Joined[0], j.table = j.table, s.Table, s.Table
}

// maxInherited bounds what a query takes over from its source, or a chain of CTEs would cost its square.
const maxInherited = 64

// takeSource makes s read the rows that q reads.
func (s *Statement) takeSource(q Statement) {
	s.Table = q.Table
	s.Joined = slices.Clone(q.Joined[:min(len(q.Joined), maxInherited)])
	s.Where = slices.Clone(q.Where[:min(len(q.Where), maxInherited)])
	s.Sought = slices.Clone(q.Sought[:min(len(q.Sought), maxInherited)])
	s.RowLock, s.SkipLocked, s.Ordered = q.RowLock, q.SkipLocked, q.Ordered
	s.LockedTables = q.LockedTables[:min(len(q.LockedTables), maxInherited)]
	s.Partial = s.Partial || q.Partial || len(q.Where) > maxInherited
}

// sources reads a FROM list into s, and returns the table of each alias.
func (r *reader) sources(s *Statement, list syntax.List) map[string]string {
	aliases, _ := r.joinedSources(s, list)
	return aliases
}

// joinedSources is sources, and also lists the joins.
func (r *reader) joinedSources(s *Statement, list syntax.List) (aliases map[string]string, joins []join) {
	if len(list) == 0 {
		return nil, nil
	}
	aliases = map[string]string{}
	for first := true; len(list) > 0; first = false {
		list.Skip("only", "lateral")
		name := list.At(0).Text
		source := r.source(&list)
		isTable := source.Table != "" && source.Table == name
		switch {
		case first && s.Verb == Select:
			s.takeSource(source)
		case first:
			s.Table = source.Table
		case source.Table != "":
			s.Joined = append(s.Joined, source.Table)
		}
		aliases[source.Table] = source.Table
		alias := source.Table
		if list.Skip("as"); isColumnName(list.At(0)) {
			alias, aliases[list[0].Text] = list[0].Text, source.Table
		}
		end := 0
		for end < len(list) && !list[end].Is(",", "join", "straight_join") && !list[end:].Starts("using") {
			end++
		}
		if on := list[:end].After("on"); isTable && !first && len(on) > 0 {
			for len(on) > 0 && on[len(on)-1].Is("left", "right", "full", "inner", "outer", "cross", "natural") { // of the next join
				on = on[:len(on)-1]
			}
			joins = append(joins, join{source.Table, alias, on})
		}
		r.subqueries(list[:end])
		s.Partial = s.Partial || danglingHole(list[:end])
		list = list.From(end + 1)
	}
	return aliases, joins
}

// source reads one table, CTE or derived table.
func (r *reader) source(list *syntax.List) Statement {
	n := list.Next()
	if n.Kind == syntax.Group {
		if found := r.subqueries(syntax.List{n}); len(found) > 0 {
			return found[0]
		}
		return Statement{}
	}
	if cte, ok := r.ctes[n.Text]; ok && n.Qualifier == "" {
		return cte
	}
	if list.At(0).Kind == syntax.Group || n.Is("dual") { // A function that returns rows.
		return Statement{}
	}
	return Statement{Table: tableName(n)}
}

func tableName(n syntax.Node) string {
	if n.Kind == syntax.Hole {
		return n.Text
	}
	return columnName(n)
}

func columnName(n syntax.Node) string {
	if n.IsName() {
		return n.Text
	}
	return ""
}

// outputs reads a select list into s, and returns the queries nested in it.
func (r *reader) outputs(s *Statement, list syntax.List) []Statement {
	if list.Take("distinct on") {
		list.Next()
	}
	list.Skip("distinct", "all", "sql_calc_found_rows", "sql_no_cache")
	var inner []Statement
	for _, item := range list.Split(",") {
		s.Partial = s.Partial || danglingHole(item)
		found := r.nested(item)
		inner = append(inner, found...)
		out := output(item, found)
		_, value := cutAlias(item)
		out.Formula = r.formula(value)
		s.Outputs = append(s.Outputs, out)
	}
	return inner
}

func cutAlias(item syntax.List) (alias string, value syntax.List) {
	last := len(item) - 1
	if item.At(last - 1).Is("as") {
		return item[last].Text, item[:last-1]
	} else if isColumnName(item[last]) && isOperand(item.At(last-1)) {
		return item[last].Text, item[:last]
	}
	return "", item
}

func output(item syntax.List, nested []Statement) Output {
	var out Output
	out.Alias, item = cutAlias(item)
	if columns := ReadExpr(item).Columns; len(columns) > 0 {
		out.Column = columns[0]
	} else if len(nested) > 0 && len(nested[0].Outputs) > 0 {
		out.Column, out.Aggregate = nested[0].Outputs[0].Column, nested[0].Outputs[0].Aggregate
	} else if item.Starts("*") {
		out.Column = "*"
	}
	if name, args := aggregate(item); name != "" {
		if out.Aggregate = name; args.Starts("*") {
			out.Column = "*"
		}
	}
	return out
}

func aggregate(list syntax.List) (name string, args syntax.List) {
	for i, n := range list {
		switch name, args := list.Call(i); name {
		case "count", "sum", "max", "min", "avg", "exists":
			return name, args
		}
		if !isQuery(n) {
			if name, args := aggregate(n.Kids); name != "" {
				return name, args
			}
		}
	}
	return "", nil
}
