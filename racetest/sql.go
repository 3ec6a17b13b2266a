package racetest

import (
	"database/sql"
	"database/sql/driver"
	"testing"

	"github.com/racevet/racevet/racetest/internal/sqldriver"
	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

// OpenDB is [sql.Open] for a database whose statements are steps. It is closed when the test ends.
// Outside an actor it is an ordinary database, so migrations and set-ups can use it too.
func OpenDB(t testing.TB, driverName, dsn string) *sql.DB {
	t.Helper()
	plain, err := sql.Open(driverName, dsn)
	if err != nil {
		t.Fatalf("racetest: %v", err)
	}
	connector, err := sqldriver.Driver{Inner: plain.Driver()}.OpenConnector(dsn)
	_ = plain.Close() // It has made no connection.
	if err != nil {
		t.Fatalf("racetest: %v", err)
	}
	db := sql.OpenDB(connector)
	t.Cleanup(func() { _ = db.Close() }) // The test's verdict stands.
	return db
}

// Connector wraps a connector, for [sql.OpenDB].
func Connector(connector driver.Connector) driver.Connector { return sqldriver.Wrap(connector) }

// Driver wraps a driver, for [sql.Register]. Use it if the code under test calls [sql.Open] itself.
func Driver(d driver.Driver) driver.Driver { return sqldriver.Driver{Inner: d} }

// IsConflict reports whether err is how a database refuses one of two rivals: a serialization failure, a deadlock,
// a lock that is not to be had, or a duplicate key.
func IsConflict(err error) bool { return sqlstep.IsConflict(err) }
