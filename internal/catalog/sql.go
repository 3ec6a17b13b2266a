package catalog

import "github.com/racevet/racevet/internal/schema"

// SQL describes database/sql. It also serves interfaces that mirror its methods.
var SQL = register(&Library{
	Paths: []string{"database/sql"}, Store: Table, ORM: schema.Sqlx, Default: Step,
	Misses: []string{"ErrNoRows"}, Transactions: []string{"Tx"},
	Funcs: map[string]Func{
		"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback),
		"Exec ExecContext Query QueryContext": run(NoVerb, 0, Raw),
		"QueryRow QueryRowContext":            run(NoVerb, MissIsError, Raw),
		"Prepare PrepareContext":              step(Raw),
		"Stmt StmtContext":                    step(Prepared),

		"Stmt.Exec Stmt.ExecContext Stmt.Query Stmt.QueryContext": run(NoVerb, 0, Arguments),
		"Stmt.QueryRow Stmt.QueryRowContext":                      run(NoVerb, MissIsError, Arguments),

		"Row.Scan Rows.Scan": does(Scan), "Rows.Next": does(NextRow), "Err LastInsertId": does(Outcome),
		"RowsAffected": {Action: Outcome, Flags: Counts},
		"Named":        does(Pure), "Ping PingContext": does(Outside),
	},
})

func init() {
	register(&Library{
		Paths: []string{"github.com/cockroachdb/cockroach-go/crdb/"},
		Store: Table, Engine: schema.Postgres,
		Funcs: map[string]Func{
			".ExecuteTx": {Action: InTx, Takes: []Clause{On}},
		},
	})
	for engine, paths := range map[schema.Engine][]string{
		schema.Postgres: {
			"github.com/lib/pq", "github.com/jinzhu/gorm/dialects/postgres", "github.com/uptrace/bun/driver/pgdriver",
			"github.com/gogf/gf/contrib/drivers/pgsql", "github.com/upper/db/adapter/postgresql",
		},
		schema.MySQL: {
			"github.com/go-sql-driver/mysql", "github.com/jinzhu/gorm/dialects/mysql",
			"github.com/gogf/gf/contrib/drivers/mysql", "github.com/upper/db/adapter/mysql",
		},
		schema.SQLite: {
			"github.com/mattn/go-sqlite3", "modernc.org/sqlite", "github.com/glebarez/go-sqlite", "github.com/ncruces/go-sqlite3/",
			"github.com/jinzhu/gorm/dialects/sqlite", "github.com/gogf/gf/contrib/drivers/sqlite", "github.com/upper/db/adapter/sqlite",
		},
	} {
		register(&Library{Paths: paths, Engine: engine, Default: Pure, Funcs: map[string]Func{"Array QuoteIdentifier": does(Identity)}})
	}
	dialect := func(orm schema.ORM, engine schema.Engine, paths ...string) {
		register(&Library{Paths: paths, Engine: engine, ORM: orm, Dialect: true, Default: Pure, Funcs: map[string]Func{"Array": does(Identity)}})
	}
	dialect(schema.Gorm, schema.Postgres, "gorm.io/driver/postgres")
	dialect(schema.Gorm, schema.MySQL, "gorm.io/driver/mysql")
	dialect(schema.Gorm, schema.SQLite, "gorm.io/driver/sqlite", "github.com/glebarez/sqlite", "github.com/ncruces/go-sqlite3/gormlite")
	dialect(schema.Bun, schema.Postgres, "github.com/uptrace/bun/dialect/pgdialect")
	dialect(schema.Bun, schema.MySQL, "github.com/uptrace/bun/dialect/mysqldialect")
	dialect(schema.Bun, schema.SQLite, "github.com/uptrace/bun/dialect/sqlitedialect")
}

// IsRowless reports whether a type, by its name within its library, is the result of a statement that gives no rows.
func IsRowless(typeName string) bool { return typeName == "Result" || typeName == "CommandTag" }
