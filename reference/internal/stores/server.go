package stores

import (
	"context"
	"database/sql/driver"
	"io"
)

// server is all that differs between the engines.
type server interface {
	io.Closer
	Driver() driver.Driver
	create(ctx context.Context, database string) error
	drop(ctx context.Context, database string) error
	connect(ctx context.Context, database string) (*session, error)
	listTables() string
	// rebind turns ? into the engine's placeholders.
	rebind(query string) string
	// conflict names err if it is how the engine refuses one of two conflicting transactions, or returns "".
	conflict(err error) string
}

// rawConn is what all three drivers provide.
type rawConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
}

// session is a driver's connection, with the engine's way to sit out a lock.
type session struct {
	rawConn
	// run performs a statement. If the engine makes it wait, run tells the scheduler,
	// so that the other actor can move.
	run func(ctx context.Context, midTx bool, statement func() error) error
}
