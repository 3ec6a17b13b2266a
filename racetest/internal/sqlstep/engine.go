package sqlstep

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Engine is all that differs between the databases.
type Engine struct {
	// SessionID asks a connection for the number by which blocked knows it.
	SessionID string
	// identity names the database, equally for all pools on it.
	identity string
	// catalog lists rows of a fact, a table's or routine's name, and a detail. See catalog.add.
	catalog string
	blocked func(ctx context.Context, admin *sql.DB, session string, statement Statement) (bool, error)
}

// Postgres is PostgreSQL.
var Postgres = &Engine{
	SessionID: `SELECT pg_backend_pid()`,
	identity:  `SELECT concat_ws(' ', pg_postmaster_start_time(), current_database())`,
	catalog: `WITH t AS (SELECT c.*, c.oid AS id, n.nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
			WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema')
		SELECT CASE WHEN pg_table_is_visible(id) THEN 'table' ELSE 'elsewhere' END, relname::text, format('%I.%I', nspname, relname)
			FROM t WHERE relkind = 'r'
		UNION ALL SELECT 'opaque', relname, '' FROM t
			WHERE relkind <> 'r' OR relispartition OR relhassubclass OR relhasrules OR relrowsecurity
			OR id IN (SELECT tgrelid FROM pg_trigger WHERE NOT tgisinternal)
		UNION ALL SELECT 'routine', proname, '' FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace JOIN pg_language l ON l.oid = prolang
			WHERE nspname NOT IN ('pg_catalog', 'information_schema') AND lanname NOT IN ('c', 'internal')
		UNION ALL SELECT 'parent', t.relname, p.relname FROM pg_constraint JOIN t ON t.id = conrelid JOIN t p ON p.id = confrelid
		UNION ALL SELECT 'reference', relname, attname FROM pg_constraint JOIN t ON id = conrelid
			JOIN pg_attribute ON attrelid = id AND attnum = ANY (conkey) WHERE contype = 'f'
		UNION ALL SELECT 'serial', relname, attname FROM t JOIN pg_attribute ON attrelid = id
			LEFT JOIN pg_attrdef ON adrelid = id AND adnum = attnum WHERE attidentity <> '' OR pg_get_expr(adbin, adrelid) LIKE 'nextval(%'`,
	blocked: func(ctx context.Context, admin *sql.DB, session string, _ Statement) (blocked bool, err error) {
		err = admin.QueryRowContext(ctx, `SELECT cardinality(pg_blocking_pids($1)) > 0`, session).Scan(&blocked)
		return blocked, err
	},
}

// MySQL is MySQL or MariaDB.
var MySQL = &Engine{
	SessionID: `SELECT CONNECTION_ID()`,
	identity:  `SELECT CONCAT_WS(' ', @@hostname, @@port)`,
	catalog: "SELECT IF(table_type = 'VIEW', 'opaque', 'table'), table_name, " +
		"CONCAT('`', REPLACE(table_schema, '`', '``'), '`.`', REPLACE(table_name, '`', '``'), '`')" + `
			FROM information_schema.tables WHERE table_schema = DATABASE()
		UNION ALL SELECT 'opaque', event_object_table, '' FROM information_schema.triggers WHERE event_object_schema = DATABASE()
		UNION ALL SELECT 'routine', routine_name, '' FROM information_schema.routines WHERE routine_schema = DATABASE()
		UNION ALL SELECT 'parent', table_name, referenced_table_name FROM information_schema.key_column_usage
			WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL
		UNION ALL SELECT 'reference', table_name, column_name FROM information_schema.key_column_usage
			WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL
		UNION ALL SELECT 'serial', table_name, column_name FROM information_schema.columns
			WHERE table_schema = DATABASE() AND extra LIKE '%auto_increment%'`,
	blocked: mysqlBlocked,
}

// SQLite has no server to ask. It answers "database is locked", and Conn does the waiting.
var SQLite = &Engine{
	identity: `SELECT file FROM pragma_database_list WHERE name = 'main'`,
	catalog: `WITH t AS (SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\')
		SELECT 'table', name, '"' || replace(name, '"', '""') || '"' FROM t
		UNION ALL SELECT 'opaque', tbl_name, '' FROM sqlite_master WHERE type IN ('view', 'trigger')
		UNION ALL SELECT 'parent', t.name, k."table" FROM t, pragma_foreign_key_list(t.name) k
		UNION ALL SELECT 'reference', t.name, k."from" FROM t, pragma_foreign_key_list(t.name) k
		UNION ALL SELECT 'serial', t.name, c.name FROM t, pragma_table_info(t.name) c WHERE c.pk = 1 AND lower(c.type) = 'integer'`,
}

// Detect finds the engine, given a function that returns a query's one value.
func Detect(ask func(query string) (string, error)) (*Engine, error) {
	version, err := ask(`SELECT version()`)
	switch {
	case err == nil && strings.HasPrefix(version, "PostgreSQL"):
		return Postgres, nil
	case err == nil && strings.IndexAny(version, "0123456789") == 0:
		return MySQL, nil
	}
	if _, notSQLite := ask(`SELECT sqlite_version()`); notSQLite != nil {
		return nil, fmt.Errorf("the database is not PostgreSQL, MySQL, MariaDB or SQLite: its version is %q (%v)", version, err)
	}
	return SQLite, nil
}

var namedLockPattern = regexp.MustCompile(`(?i)\bget_lock\s*\(\s*'([^']*)'\s*,`)

// stateLag is how long MySQL's process list may go on showing a wait that is over.
const stateLag = 25 * time.Millisecond

func mysqlBlocked(ctx context.Context, admin *sql.DB, session string, statement Statement) (blocked bool, err error) {
	if lock := namedLockPattern.FindStringSubmatch(statement.Text); lock != nil {
		const query = `SELECT COALESCE(IS_USED_LOCK(?) <> id, 0) AND state = 'User lock' FROM information_schema.processlist WHERE id = ?`
		err = admin.QueryRowContext(ctx, `SELECT COALESCE((`+query+`), 0)`, lock[1], session).Scan(&blocked)
		return blocked, err
	}

	// InnoDB's status is read because information_schema.INNODB_TRX is a cache that lags.
	var engine, name, status string
	if err := admin.QueryRowContext(ctx, `SHOW ENGINE INNODB STATUS`).Scan(&engine, &name, &status); err != nil {
		return false, fmt.Errorf("ask who waits for a lock, which takes the PROCESS privilege: %w", err)
	}
	if slices.ContainsFunc(strings.Split(status, "\n---TRANSACTION ")[1:], func(tx string) bool {
		return strings.Contains(tx, " thread id "+session+",") && strings.Contains(tx, "\nLOCK WAIT ")
	}) {
		return true, nil
	}

	const query = `SELECT COUNT(*) > 0 FROM information_schema.processlist
		WHERE id = ? AND (state = 'User lock' OR state LIKE 'Waiting for %lock')`
	if err := admin.QueryRowContext(ctx, query, session).Scan(&blocked); err != nil || !blocked {
		return false, err
	}
	time.Sleep(stateLag)
	err = admin.QueryRowContext(ctx, query, session).Scan(&blocked)
	return blocked, err
}
