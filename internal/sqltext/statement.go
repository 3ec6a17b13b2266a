// Package sqltext reads SQL queries far enough to tell what they read, write and lock.
package sqltext

import "github.com/racevet/racevet/internal/sqltext/syntax"

// Hole stands in the text for a part that is not known until run time.
const Hole = syntax.HoleText

// Verb is what a statement does.
type Verb uint8

// The verbs. TRUNCATE is a Delete with no filter; REPLACE and MERGE are Inserts with a Conflict.
const (
	Other Verb = iota
	Select
	Insert
	Update
	Delete
	Begin
	Commit
	Rollback
	SetIsolation // SET TRANSACTION ISOLATION LEVEL
	Lock         // an advisory or table lock
	Unlock
	Define // DDL
)

// Isolation is a transaction's isolation level.
type Isolation uint8

// The isolation levels.
const (
	DefaultIsolation Isolation = iota
	ReadCommitted
	RepeatableRead
	Serializable
)

// RowLock is the locking clause of a read.
type RowLock uint8

// The locking clauses, from the weakest to the strongest.
const (
	NoLock      RowLock = iota
	ForKeyShare         // keeps out deletes and changes of a key, but no other writer
	ForShare
	ForUpdate // also FOR NO KEY UPDATE
)

// Conflict is what an insert does when it meets a unique key.
type Conflict uint8

// The conflict clauses.
const (
	Fail Conflict = iota
	Ignore
	Overwrite
)

// Param is a placeholder. Index counts from 0: $2, ?2 and the second ? of the text are all 1.
// A named one (:name, @name, sqlc.arg(name)) has a Name, and Index -1.
type Param struct {
	Index int
	Name  string
}

// Expr is a value. Names are in lower case, without quotes or qualifiers.
type Expr struct {
	Params  []Param  // the placeholders within
	Columns []string // the columns that it mentions
	// Literal is set when the whole value is one: a string's content, a number, "true", "false", "null".
	Literal   string
	IsLiteral bool
	IsString  bool // the literal is in quotes
	IsParam   bool // the whole value is one placeholder, casts aside
	// Offset is n or -n where the whole value is one placeholder plus or minus n.
	Offset int
	// Nested says that the value holds a subquery. Its placeholders are in Params; its columns are not in Columns.
	Nested bool
	// Now says that the value is the database's clock, perhaps shifted or converted, and reads no column.
	Now bool
}

// Predicate is one conjunct of a filter.
type Predicate struct {
	// Column is the column tested, through lower(), trim() and casts; empty if there is no single one.
	Column string
	// Joined is the table of Column, when a qualifier shows that it is not the statement's own.
	Joined string
	// Outer is the column of an enclosing statement that Value is, in a subquery.
	Outer string
	// Op is one of = != < <= > >= in notin like null notnull, with the column on the left,
	// or exists, notexists or other.
	// A bare boolean column is "= true"; BETWEEN gives >= and <=; a disjunction is one "other".
	Op    string
	Value Expr // for other, exists and notexists, everything that the conjunct mentions
	// Fold says that letter case is ignored: through lower(), upper(), ILIKE or a collation.
	Fold bool
	// Any holds the arms of a disjunction, each a conjunction. An arm that always holds is empty.
	Any [][]Predicate
	// List holds the members of in and notin. One placeholder may stand for many: IN (?), = ANY($1).
	List []Expr
	// Sub is the subquery that the conjunct tests.
	//
	//	NOT EXISTS (q)    Op notexists
	//	id = (q)          Column id, Op =; so too for any column, and for in and notin
	//	? > (q)           no Column, Op < as seen from q, Value ?
	//	(q) + ? <= ?      no Column, Op <=, Value made of both placeholders
	//	? IN (q)          no Column, Op in, Value ?
	//
	// In any other use of a subquery, Op is other.
	Sub *Statement
}

// Assignment is one column of a SET list or of an inserted row.
type Assignment struct {
	Column string // empty in an INSERT that lists no columns
	Value  Expr
	// Sign is +1 for c = c + x and -1 for c = c - x, also through COALESCE and GREATEST.
	Sign int
	// Optional says that the column keeps its value where the caller gives none, as in c = COALESCE(?, c).
	Optional bool
	// Sub is the read that the value is computed from: a subquery in it, or the source of INSERT ... SELECT
	// with this value as its only output.
	Sub *Statement
}

// Output is one item of a select list or RETURNING clause.
type Output struct {
	Column    string // the first column mentioned, "*", or empty
	Alias     string
	Aggregate string // count, sum, max, min, avg, exists, or empty
	// Formula says how the item is worked out. It is nil where that could not be read.
	Formula *Formula
}

// Statement is one SQL statement.
type Statement struct {
	Verb Verb
	// Table is the written table, or the first of FROM, in lower case and unqualified; empty if there is none.
	// It is or holds a Hole where the name is made at run time.
	// SELECT EXISTS (q) and SELECT (q) take Table, Where and RowLock from q.
	Table   string
	Joined  []string
	Outputs []Output
	Where   []Predicate
	Sets    []Assignment
	// Sought holds a read of each joined table in which the filter asks for a value.
	Sought []*Statement
	// When is the filter of the select in INSERT ... SELECT, with its HAVING. Columns are those of that select's table.
	When []Predicate
	// Truncates marks a TRUNCATE, before which MySQL commits.
	Truncates bool
	// Ordered says that the statement has an ORDER BY.
	Ordered bool
	RowLock RowLock
	// LockedTables holds the tables that FOR UPDATE OF names. If it is empty, RowLock applies to all.
	LockedTables []string
	// SkipLocked says that the read passes over rows that others have locked.
	SkipLocked bool
	// Subqueries holds the nested reads at every depth: CTEs, INSERT ... SELECT, and those in filters and values.
	Subqueries []Statement

	Conflict        Conflict
	ConflictColumns []string
	// ConflictSets has excluded.c and VALUES(c) replaced by the inserted value. Its filter is in Where.
	ConflictSets []Assignment

	Isolation Isolation // of Begin and SetIsolation
	// UntilCommit says that a Lock ends with its transaction, as pg_advisory_xact_lock and LOCK TABLE do.
	UntilCommit bool
	SharedLock  bool
	// TryLock says that a Lock may give up, and tells so in its result.
	TryLock bool
	// LockKey is the key of an advisory Lock or Unlock. A table lock has a Table instead.
	LockKey Expr

	// Partial says that a Hole stands where it could hide a filter, a column or a locking clause.
	Partial bool
}
