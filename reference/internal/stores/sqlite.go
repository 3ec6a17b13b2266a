package stores

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/racevet/racevet/reference/internal/explore"
)

// sqliteServer is a temporary folder of databases in WAL mode.
type sqliteServer struct{ dir string }

func openSQLite() (sqliteServer, error) {
	dir, err := os.MkdirTemp("", "racevet-sqlite-")
	return sqliteServer{dir}, err
}

func (s sqliteServer) Close() error                     { return os.RemoveAll(s.dir) }
func (sqliteServer) Driver() driver.Driver              { return &sqlite.Driver{} }
func (sqliteServer) drop(context.Context, string) error { return nil }
func (sqliteServer) rebind(query string) string         { return query }
func (sqliteServer) listTables() string                 { return `SELECT name FROM sqlite_master WHERE type = 'table'` }

func (s sqliteServer) create(_ context.Context, database string) error {
	conn, err := s.Driver().Open(filepath.Join(s.dir, database) + "?_pragma=journal_mode(WAL)")
	if err != nil {
		return err
	}
	return conn.Close()
}

func (s sqliteServer) connect(ctx context.Context, database string) (*session, error) {
	var conn driver.Conn
	// Setting a pragma reads the file, which another connection may be recovering.
	err := retryBusy(ctx, false, func() (err error) {
		conn, err = s.Driver().Open(filepath.Join(s.dir, database) + "?_pragma=synchronous(OFF)")
		return err
	})
	if err != nil {
		return nil, err
	}
	return &session{rawConn: conn.(rawConn), run: retryBusy}, nil
}

// retryBusy is SQLite's busy handler, with the scheduler in place of its sleep.
// Like the real one, it is not used once the transaction has read: that could deadlock.
func retryBusy(ctx context.Context, midTx bool, statement func() error) error {
	for first := true; ; first = false {
		err := statement()
		if midTx || sqliteCode(err)&0xff != codes.SQLITE_BUSY {
			return err
		}
		if first {
			explore.Reply(ctx, waits)
		}
		if err := explore.Wait(ctx, explore.OtherMoves(ctx)); err != nil {
			return err
		}
	}
}

func (sqliteServer) conflict(err error) string {
	switch code := sqliteCode(err); code {
	case codes.SQLITE_BUSY, codes.SQLITE_BUSY_SNAPSHOT, codes.SQLITE_CONSTRAINT_UNIQUE:
		return fmt.Sprintf("SQLite error %d", code)
	}
	return ""
}

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}
