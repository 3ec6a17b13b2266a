package sqltext

import (
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

func (r *reader) update(list syntax.List) Statement {
	list.Skip("low_priority", "ignore", "or ignore", "or replace", "or abort", "or fail", "or rollback")
	c := splitClauses(list)
	s := Statement{Verb: Update}
	aliases := r.sources(&s, slices.Concat(c.head, syntax.List{{Kind: syntax.Symbol, Text: ","}}, c.from))
	s.Sets = r.assignments(&s, c.set)
	r.finish(&s, c, aliases)
	return s
}

func (r *reader) delete(list syntax.List) Statement {
	list.Skip("low_priority", "quick", "ignore")
	c := splitClauses(list)
	s := Statement{Verb: Delete, Partial: c.head.HasKind(syntax.Hole)}
	aliases := r.sources(&s, c.from)
	// MySQL's DELETE b FROM a JOIN b names the written table first.
	if i := slices.Index(s.Joined, aliases[c.head.At(0).Text]); i >= 0 {
		s.Table, s.Joined[i] = s.Joined[i], s.Table
	}
	r.finish(&s, c, aliases)
	return s
}

func (r *reader) insert(list syntax.List) Statement {
	s := Statement{Verb: Insert}
	if list.Take("replace", "insert or replace") {
		s.Conflict = Overwrite
	}
	list.Skip("insert", "low_priority", "high_priority", "delayed", "or abort", "or fail", "or rollback")
	if list.Take("ignore", "or ignore") {
		s.Conflict = Ignore
	}
	if list.At(0).Kind == syntax.Hole && list.At(1).Is("into") {
		list, s.Partial = list[1:], true
	}
	list.Skip("into")
	s.Table = tableName(list.Next())
	if list.Take("as") {
		list.Next()
	}
	var columns []syntax.List
	if list.At(0).Kind == syntax.Group && !isQuery(list[0]) {
		columns = list.Next().Kids.Split(",")
	}
	list.Skip("overriding system value", "overriding user value")

	list, returning, _ := list.Cut("returning")
	list, conflict, _ := list.Cut("on conflict")
	list, duplicate, _ := list.Cut("on duplicate key update")
	row := r.insertedRow(&s, columns, list)
	if s.Conflict == Overwrite && len(columns) > 0 {
		s.ConflictSets = s.Sets
	}
	r.upsert(&s, conflict, duplicate, row)
	r.finish(&s, clauses{returning: returning}, nil)
	return s
}

// An insertedRow gives the value of each column to a conflict clause.
type insertedRow struct {
	alias string
	// values is nil if the row is out of sight. A column then stands for a placeholder of its name.
	values map[string]Expr
}

func (row insertedRow) value(column string) Expr {
	if row.values == nil {
		return Expr{Params: []Param{{Index: -1, Name: column}}, IsParam: true}
	}
	return row.values[column]
}

func (r *reader) insertedRow(s *Statement, columns []syntax.List, list syntax.List) insertedRow {
	row := insertedRow{alias: "excluded", values: map[string]Expr{}}
	switch {
	case list.Take("set"):
		s.Sets = r.assignments(s, list)
	case list.Take("values", "value"):
		r.subqueries(list)
		s.Sets = r.pair(s, columns, list.At(0).Kids.Split(","))
		s.Partial = s.Partial || len(list) > 1 && danglingHole(list)
		if alias := list.After("as"); len(alias) > 0 {
			row.alias = alias[0].Text
		}
	case !list.Starts("default"):
		source := r.query(list)
		if source.Verb == Select {
			r.reads = append(r.reads, source)
		}
		s.Partial = s.Partial || source.Partial
		r.insertSelected(s, columns, splitClauses(list.Unwrap().After("select")), source)
	}
	for _, set := range s.Sets {
		row.values[set.Column] = set.Value
	}
	return row
}

// insertSelected reads the values and the condition of INSERT ... SELECT.
func (r *reader) insertSelected(s *Statement, columns []syntax.List, c clauses, source Statement) {
	items := c.head.Split(",")
	for i, item := range items {
		items[i], _, _ = item.Cut("as")
	}
	s.Sets = r.pair(s, columns, items)
	if source.Table != "" && len(s.Sets) == len(source.Outputs) {
		for i, out := range source.Outputs {
			if s.Sets[i].Sub == nil && (out.Column != "" || out.Aggregate != "") {
				s.Sets[i].Sub = source.selecting(out)
			}
		}
	}
	s.When = slices.Concat(source.Where, r.having(c.tail, source))
}

// having restates HAVING count(*) < n as a comparison with a subquery that counts the source's rows.
func (r *reader) having(tail syntax.List, source Statement) []Predicate {
	condition, _, _ := tail.After("having").Cut("order by")
	condition, _, _ = condition.Cut("limit")
	f := filter{reader: r, grouped: &source}
	f.read(condition)
	return f.predicates
}

// selecting returns the same read with another select list.
func (s *Statement) selecting(out Output) *Statement {
	read := *s
	read.Outputs = []Output{out}
	return &read
}

// pair assigns values to columns. If their numbers differ, a Hole or * stands for several, and no value is known.
func (r *reader) pair(s *Statement, columns, values []syntax.List) []Assignment {
	var sets []Assignment
	if len(columns) == 0 {
		for _, value := range values {
			sets = append(sets, Assignment{Value: ReadExpr(value), Sub: r.firstSubquery(value)})
		}
	}
	for i, column := range columns {
		s.Partial = s.Partial || column.HasKind(syntax.Hole)
		switch name := columnName(column[0]); {
		case name == "":
		case len(columns) != len(values):
			sets = append(sets, Assignment{Column: name})
		case s.Verb == Insert:
			sets = append(sets, Assignment{Column: name, Value: ReadExpr(values[i]), Sub: r.firstSubquery(values[i])})
		default:
			sets = append(sets, r.assignment(name, values[i]))
		}
	}
	return sets
}

func (r *reader) upsert(s *Statement, conflict, duplicate syntax.List, row insertedRow) {
	for _, column := range conflict.At(0).Kids.Split(",") {
		s.ConflictColumns = append(s.ConflictColumns, ReadExpr(column).Columns...)
	}
	sets := duplicate
	if conflict != nil {
		var where syntax.List
		action, _, _ := conflict.After("do update set").Cut("on conflict")
		sets, where, _ = action.Cut("where")
		s.Conflict = Ignore
		s.Partial = s.Partial || len(sets) == 0 && !conflict.Has("do nothing")
		r.finish(s, clauses{where: row.hide(where, nil)}, nil)
	}
	for _, item := range sets.Split(",") {
		target, value, _ := item.Cut("=")
		if len(target) == 1 && len(value) == 1 && target[0].Text == value[0].Text && value[0].Qualifier != row.alias {
			s.Conflict = max(s.Conflict, Ignore) // id = id is MySQL's DO NOTHING.
			continue
		}
		s.Conflict = Overwrite
		var inserted []Expr
		value = row.hide(value, &inserted)
		for _, set := range r.assignments(s, slices.Concat(target, syntax.List{{Kind: syntax.Symbol, Text: "="}}, value)) {
			if len(value) == 1 && len(inserted) == 1 && value[0].Kind == syntax.Group && value[0].Kids == nil {
				set.Value = inserted[0]
			} else {
				for _, e := range inserted {
					set.Value.Params = append(set.Value.Params, e.Params[:min(len(e.Params), maxInherited)]...)
				}
			}
			s.ConflictSets = append(s.ConflictSets, set)
		}
	}
}

// hide replaces each use of the inserted row by an empty group, so that it does not pass for the
// stored column. It adds the values used to a list that is not nil.
func (row insertedRow) hide(list syntax.List, used *[]Expr) syntax.List {
	var out syntax.List
	for len(list) > 0 {
		n := list.Next()
		column := n.Text
		if n.Is("values", "value") && list.At(0).Kind == syntax.Group {
			column = list.Next().Kids.At(0).Text
		} else if n.Qualifier == "" || n.Qualifier != row.alias {
			n.Kids = row.hide(n.Kids, used)
			out = append(out, n)
			continue
		}
		if used != nil {
			*used = append(*used, row.value(column))
		}
		out = append(out, syntax.Node{Kind: syntax.Group})
	}
	return out
}

func (r *reader) assignments(s *Statement, list syntax.List) []Assignment {
	r.subqueries(list)
	var sets []Assignment
	for _, item := range list.Split(",") {
		target, value, found := item.Cut("=")
		s.Partial = s.Partial || !found || target.HasKind(syntax.Hole) || danglingHole(item)
		columns, values := []syntax.List{trimHoles(target)}, []syntax.List{trimHoles(value)}
		if target.At(0).Kind == syntax.Group {
			value.Skip("row")
			columns, values = target[0].Kids.Split(","), value.Unwrap().Split(",")
		}
		if found && len(target) > 0 {
			row := Statement{Verb: Update}
			sets = append(sets, r.pair(&row, columns, values)...)
			s.Partial = s.Partial || row.Partial
		}
	}
	return sets
}

func (r *reader) assignment(column string, value syntax.List) Assignment {
	if given, ok := optionalValue(column, value.Unwrap()); ok {
		return Assignment{Column: column, Value: ReadExpr(given), Optional: true}
	}
	return Assignment{Column: column, Value: ReadExpr(value), Sign: sign(column, value), Sub: r.firstSubquery(value)}
}

// optionalValue finds v in COALESCE(v, column) and in CASE WHEN ? THEN v ELSE column END, where the caller alone chooses.
func optionalValue(column string, value syntax.List) (given syntax.List, ok bool) {
	var test, kept syntax.List
	if name, args := value.Call(0); len(value) == 2 && (name == "coalesce" || name == "ifnull") {
		given, kept, _ = args.Cut(",")
	} else if value.Take("case when") && value.At(len(value)-1).Is("end") {
		test, given, _ = value[:len(value)-1].Cut("then")
		given, kept, _ = given.Cut("else")
	}
	if !isStored(column, kept) || given.Has("when") {
		return nil, false
	}
	e := ReadExpr(slices.Concat(test, syntax.List{{Kind: syntax.Symbol, Text: ","}}, given))
	return given, len(e.Columns) == 0 && !e.Nested
}

// sign tells whether the value raises or lowers the column.
func sign(column string, value syntax.List) int {
	value = value.Unwrap()
	if name, args := value.Call(0); len(value) == 2 && keepsSign[name] {
		for _, arg := range args.Split(",") {
			if sign := sign(column, arg); sign != 0 {
				return sign
			}
		}
	}
	if value.Starts("case") {
		return caseSign(column, value)
	}
	for i, n := range value {
		if i == 0 || !n.Is("+", "-") {
			continue
		}
		left, right := value[:i], value[i+1:]
		switch {
		case isStored(column, left) && n.Is("-") != right.Unwrap().Starts("-"):
			return -1
		case isStored(column, left), n.Is("+") && isStored(column, right):
			return +1
		}
		return 0
	}
	return 0
}

func caseSign(column string, value syntax.List) int {
	start := 0
	for i, n := range value {
		if start > 0 && n.Is("when", "else", "end", "case") {
			if sign := sign(column, value[start:i]); sign != 0 {
				return sign
			}
			start = 0
		}
		if n.Is("then", "else") {
			start = i + 1
		}
	}
	return 0
}

var keepsSign = words("coalesce ifnull greatest least max min round if iif")

// isStored reports whether the value is the column, perhaps with a default for null.
func isStored(column string, value syntax.List) bool {
	value = value.Unwrap()
	if name, args := value.Call(0); len(value) == 2 && (name == "coalesce" || name == "ifnull") {
		first, _, _ := args.Cut(",")
		return isStored(column, first)
	}
	return len(value) == 1 && value[0].IsName() && value[0].Text == column
}
