package stores

import (
	"context"
	"database/sql/driver"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
)

// sqliteServer is a temporary folder of databases in WAL mode.
type sqliteServer struct{ dir string }

func openSQLite() (sqliteServer, error) {
	dir, err := os.MkdirTemp("", "racevet-sqlite-")
	return sqliteServer{dir}, err
}

func (s sqliteServer) Close() error                     { return os.RemoveAll(s.dir) }
func (sqliteServer) drop(context.Context, string) error { return nil }
func (sqliteServer) listTables() string                 { return `SELECT name FROM sqlite_master WHERE type = 'table'` }

func (s sqliteServer) open(database, pragmas string) (driver.Conn, error) {
	return new(sqlite.Driver).Open(filepath.Join(s.dir, database) + "?" + pragmas)
}

func (s sqliteServer) create(_ context.Context, database string) error {
	conn, err := s.open(database, "_pragma=journal_mode(WAL)")
	if err != nil {
		return err
	}
	return conn.Close()
}

func (s sqliteServer) connector(database string) driver.Connector {
	return opener{new(sqlite.Driver), func(context.Context) (driver.Conn, error) {
		return s.open(database, "_pragma=busy_timeout(60000)&_pragma=synchronous(OFF)")
	}}
}
