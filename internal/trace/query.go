package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// Query describes an operation on a table. Columns are in schema.Canon form.
type Query struct {
	Where []Predicate
	Sets  []Assignment
	// Aggregate is count, sum, max or the like where a read gives one.
	Aggregate string
	RowLock   sqltext.RowLock
	// Upsert says that an insert expects a unique key, and ignores or overwrites the row that has it.
	Upsert bool
	// Ordered says that a read may ask for its rows in some order.
	Ordered bool
	// Whole says that Sets comes from a record, not from a list of columns.
	Whole bool
	// Partial says that part of the operation is not known.
	Partial bool
	// Subquery is the write within whose statement a read is made. Negated says that it writes only if the read finds nothing.
	Subquery *Event
	Negated  bool
	// Schema holds what the tags and the DDL say of the table; nil if neither is in sight.
	Schema *schema.Table
	// Migrated says that the table's DDL is in sight, and Unread that some of it could not be read.
	Migrated, Unread bool
	// Engines holds the databases on which it may run; 0 if the code does not show.
	Engines schema.Engine

	// FillsMissing says that a read which finds nothing gives its record the values of the filter.
	FillsMissing bool
	// ExpectsDuplicate says that the code around an insert tests for a duplicate-key error.
	ExpectsDuplicate bool

	ORM     schema.ORM
	Outputs []sqltext.Output
	// Selected and omitted limit the fields that a record is given.
	Selected, Omitted []string
}

// Predicate is one conjunct of a filter.
type Predicate struct {
	// Column is empty for a conjunct that is not about one column. Name is Column as the code spells it.
	Column, Name string
	Op           string // as in sqltext.Predicate
	Value        *Term  // nil if there is none
	Mentions     []string
	Fold         bool    // as in sqltext.Predicate
	Joined       bool    // the column is another table's
	List         []*Term // the members of an IN
}

// Assignment is a column that a write sets.
type Assignment struct {
	Column, Name string
	Value        *Term // for a relative one, the amount
	// Sign is +1 or -1 where the column is raised or lowered; Relative, where it is computed from itself in any way.
	Sign     int
	Relative bool
	// RuledOut lists constants that the path has shown the value not to be.
	RuledOut []string
}

// Set finds the assignment to a column.
func (q *Query) Set(column string) (Assignment, bool) {
	for i := range q.Sets {
		if q.Sets[i].Column == column {
			return q.Sets[i], true
		}
	}
	return Assignment{}, false
}

// Filters reports whether the filter mentions a column.
func (q *Query) Filters(column string) bool {
	return slices.ContainsFunc(q.Where, func(p Predicate) bool { return p.Column == column || slices.Contains(p.Mentions, column) })
}

// IsPrimary reports whether a column is part of the primary key, by the schema or else by convention.
func (q *Query) IsPrimary(column string) bool {
	if q.Schema == nil || q.Schema.PrimaryKey() == nil {
		return column == "id"
	}
	return slices.ContainsFunc(q.Schema.PrimaryKey(), func(key string) bool { return schema.Canon(key) == column })
}

// Runs reports whether the operation may run on an engine. Code that shows none must be right on PostgreSQL and MySQL.
func (q *Query) Runs(engine schema.Engine) bool {
	if q.Engines == 0 {
		return engine != schema.SQLite
	}
	return q.Engines&engine != 0
}

// Carries reports whether one of a write's assignments only puts back what was loaded.
func (e *Event) Carries(set Assignment) bool {
	isOwn := func(o Origin) bool { return o.Column == set.Column && o.Event.Resource == e.Resource }
	if origin, copies := set.Value.Copies(); copies {
		return isOwn(origin) && !set.Relative && !set.Value.Varies()
	}
	return set.Value.converts() && !set.Relative && !slices.ContainsFunc(set.Value.Reads, func(o Origin) bool { return !isOwn(o) })
}

// MayCarry reports whether a write of a whole record gives a column what was loaded into it, on some path or in some form.
func (e *Event) MayCarry(set Assignment) bool {
	isOwn := func(o Origin) bool {
		return o.Column == set.Column && o.Event.Resource == e.Resource && !set.Value.Revises(o)
	}
	isWhole := e.Whole || len(e.Sets) > FewColumns
	return isWhole && !set.Relative && slices.ContainsFunc(set.Value.Origins(), isOwn) && set.Value.Source&(FromClock|FromChance) == 0
}

// FewColumns is the most that a write sets which singles its columns out.
const FewColumns = 3

// converts reports whether v is a library's function of one loaded value and nothing else, as from a pointer to a nullable number.
func (v *Term) converts() bool {
	if v == nil || v.Op != OpUnknown || len(v.Args) != 1 || len(v.Reads) == 0 || v.Source&(FromClock|FromChance) != 0 {
		return false
	}
	return !v.Revises(v.Reads[0])
}
