// Package schema reads keys and constraints from migrations, struct tags and ent schemas.
package schema

import (
	"fmt"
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
	Keys     []Key
	Checks   []Check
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

// UniqueDDL prints the statement that adds a unique key, in a spelling that all three engines accept.
func UniqueDDL(table string, columns []string) string {
	return fmt.Sprintf("CREATE UNIQUE INDEX %s_%s_key ON %s (%s)",
		table, strings.Join(columns, "_"), table, strings.Join(columns, ", "))
}
