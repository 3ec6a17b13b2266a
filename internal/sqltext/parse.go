package sqltext

import (
	"fmt"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// MaxSize is the longest SQL text that is read, in bytes.
const MaxSize = 1 << 20

// ErrTooLong reports a text past MaxSize.
var ErrTooLong = fmt.Errorf("SQL text is longer than the limit of %d KiB", MaxSize>>10)

// Parse reads the statements of a text. An advisory lock and a data-modifying CTE each come as a
// statement of their own, before the one that holds them. Text that is not understood is Other;
// the only errors are the limits on size and nesting.
func Parse(text string) ([]Statement, error) {
	if len(text) > MaxSize {
		return nil, ErrTooLong
	}
	var statements []Statement
	for list, err := range syntax.Statements(text) {
		if err != nil {
			return nil, err
		}
		statements = append(statements, read(list)...)
	}
	return statements, nil
}

// A reader holds what the parts of one statement share.
type reader struct {
	ctes map[string]Statement
	// writes holds the data-modifying CTEs, and reads the subqueries.
	writes, reads []Statement
	// parsed holds each subquery by its first node. Reading one twice would double the cost at every depth.
	parsed map[*syntax.Node]*Statement
}

func read(list syntax.List) []Statement {
	if s, ok := control(list); ok {
		return []Statement{s}
	}
	r := &reader{}
	s := r.query(list)
	statements := append(advisoryLocks(list), r.writes...)
	// A SELECT with no table only hands on the result of the lock or write before it.
	if s.Verb != Select || s.Table != "" || s.Partial || len(statements) == 0 {
		statements = append(statements, s)
	}
	statements[len(statements)-1].Subqueries = r.reads
	return statements
}

func (r *reader) query(list syntax.List) Statement {
	list = list.Unwrap()
	if list.Take("with recursive", "with") {
		r.commonTables(&list)
	}
	switch first := list.At(0); {
	case first.Is("select"), first.Kind == syntax.Group:
		return r.compound(list)
	case first.Is("insert", "replace"):
		return r.insert(list)
	case list.Take("update"):
		return r.update(list)
	case list.Take("delete"):
		return r.delete(list)
	case list.Take("merge into", "merge"):
		s := Statement{Verb: Insert, Conflict: Overwrite, Table: tableName(list.Next())}
		r.subqueries(list)
		return s
	default:
		return Statement{Partial: first.Kind == syntax.Hole}
	}
}

func (r *reader) commonTables(list *syntax.List) {
	if r.ctes == nil {
		r.ctes = map[string]Statement{}
	}
	for more := true; more; more = list.Take(",") {
		name := list.Next().Text
		*list = list.After("as")
		list.Skip("not", "materialized")
		r.ctes[name] = Statement{} // A recursive use names no table.
		switch s := r.query(list.Next().Kids); s.Verb {
		case Other:
		case Select:
			r.ctes[name] = s
			r.reads = append(r.reads, s)
		default:
			r.writes = append(r.writes, s)
		}
	}
}

func isQuery(n syntax.Node) bool { return n.Kids.At(0).Is("select", "with") }

// subqueries reads the queries nested in the list, records them and returns them.
func (r *reader) subqueries(list syntax.List) []Statement {
	found := r.nested(list)
	r.reads = append(r.reads, found...)
	return found
}

func (r *reader) nested(list syntax.List) []Statement {
	var found []Statement
	for _, n := range list {
		if isQuery(n) {
			found = append(found, *r.subquery(n))
		} else {
			found = append(found, r.nested(n.Kids)...)
		}
	}
	return found
}

func (r *reader) subquery(group syntax.Node) *Statement {
	first := &group.Kids[0]
	if r.parsed[first] == nil {
		s := r.query(group.Kids)
		if r.parsed == nil {
			r.parsed = map[*syntax.Node]*Statement{}
		}
		r.parsed[first] = &s
	}
	return r.parsed[first]
}

// firstSubquery returns the first query nested in the list, or nil.
func (r *reader) firstSubquery(list syntax.List) *Statement {
	for _, n := range list {
		if isQuery(n) {
			return r.subquery(n)
		}
		if found := r.firstSubquery(n.Kids); found != nil {
			return found
		}
	}
	return nil
}
