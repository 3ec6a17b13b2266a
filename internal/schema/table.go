// Package schema reads keys and constraints from migrations, struct tags and ent schemas.
package schema

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// Engine is a set of database engines.
type Engine uint8

// The engines. MySQL includes MariaDB.
const (
	Postgres Engine = 1 << iota
	MySQL
	SQLite
)

// Table is what is known of one table. Names are in lower case. Callers must not change it.
type Table struct {
	Name    string
	Columns []string
	// Nullable holds the columns that may be NULL.
	Nullable []string
	// Defaults gives each column's default where that is a literal, spelled as in sqltext.Expr.
	Defaults map[string]string
	// Computed holds the columns that the database fills with a value that is no literal, such as the time.
	Computed []string
	// Spelling gives the names of the table and its columns that are not in lower case in the database.
	Spelling map[string]string
	// Live is the filter that the ORM adds to its reads to leave out soft-deleted rows.
	Live   []sqltext.Predicate
	Keys   []Key
	Checks []Check
	// Version is the column that the ORM tests and raises in every update; empty if there is none.
	Version string
	// Exclusion says that an EXCLUDE constraint keeps rows from overlapping.
	Exclusion bool
	// Engines holds the engines whose spelling defines the table; 0 if it does not show.
	Engines Engine
}

// Key is a primary or unique key. Expressions and generated columns stand as the columns that they read.
type Key struct {
	Columns []string
	// Folded holds those of Columns whose letter case is ignored: through lower(), citext or a stated collation.
	// MySQL's default collations ignore it too, which is not recorded here.
	Folded  []string
	Primary bool
	// Where holds the filter of a partial key.
	Where []sqltext.Predicate
}

// Check is a CHECK constraint.
type Check struct {
	Columns []string
	// Where is the condition that every row meets.
	Where []sqltext.Predicate
}

// PrimaryKey returns the columns of the primary key, or nil.
func (t *Table) PrimaryKey() []string {
	if i := slices.IndexFunc(t.Keys, func(k Key) bool { return k.Primary }); i >= 0 {
		return t.Keys[i].Columns
	}
	return nil
}

// spell notes a name's letter case.
func (t *Table) spell(name string) {
	if lower := strings.ToLower(name); lower != name && t.Spelling[lower] == "" {
		if t.Spelling == nil {
			t.Spelling = map[string]string{}
		}
		t.Spelling[lower] = name
	}
}
