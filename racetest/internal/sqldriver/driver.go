// Package sqldriver wraps a database/sql driver, so that each statement of an actor is a step.
// For every other caller it only passes calls on.
package sqldriver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/racevet/racevet/racetest/internal/sched"
	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

// Driver wraps a driver.
type Driver struct{ Inner driver.Driver }

// Open implements driver.Driver.
func (d Driver) Open(dsn string) (driver.Conn, error) {
	connector, err := d.OpenConnector(dsn)
	if err != nil {
		return nil, err
	}
	return connector.Connect(context.Background())
}

// OpenConnector implements driver.DriverContext.
func (d Driver) OpenConnector(dsn string) (driver.Connector, error) {
	switch inner := d.Inner.(type) {
	case driver.DriverContext:
		connector, err := inner.OpenConnector(dsn)
		if err != nil {
			return nil, err
		}
		return Wrap(connector), nil
	default:
		return Wrap(dsnConnector{inner, dsn}), nil
	}
}

type dsnConnector struct {
	driver driver.Driver
	dsn    string
}

func (c dsnConnector) Connect(context.Context) (driver.Conn, error) { return c.driver.Open(c.dsn) }
func (c dsnConnector) Driver() driver.Driver                        { return c.driver }

type connector struct {
	inner driver.Connector
	pool  sqlstep.Pool

	mu     sync.Mutex
	engine *sqlstep.Engine
}

// Wrap wraps a connector, unless it is wrapped already.
func Wrap(inner driver.Connector) driver.Connector {
	if _, wrapped := inner.(*connector); wrapped {
		return inner
	}
	return &connector{inner: inner, pool: sqlstep.Pool{
		Store: sched.Store{Name: "the database"},
		Admin: func(context.Context) (*sql.DB, func() error, error) {
			// The struct hides Close: closing this pool must not close the test's connector.
			admin := sql.OpenDB(struct{ driver.Connector }{inner})
			return admin, admin.Close, nil
		},
	}}
}

func (c *connector) Driver() driver.Driver { return Driver{c.inner.Driver()} }

func (c *connector) Close() error {
	if closer, ok := c.inner.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func (c *connector) Connect(ctx context.Context) (driver.Conn, error) {
	inner, err := c.inner.Connect(sched.Bypass(ctx))
	if err != nil {
		return nil, err
	}
	wrapped := &conn{inner: inner}
	wrapped.steps = sqlstep.Conn{Pool: &c.pool, Exec: wrapped.execPlain, Abort: wrapped.abort}
	// An engine that racetest does not know still serves callers that are no actors.
	wrapped.unusable = c.identify(context.WithoutCancel(ctx), wrapped)
	return wrapped, nil
}

func (c *connector) identify(ctx context.Context, wrapped *conn) (err error) {
	ask := func(query string) (string, error) { return wrapped.ask(ctx, query) }
	c.mu.Lock()
	if c.engine == nil {
		c.engine, err = sqlstep.Detect(ask)
	}
	engine := c.engine
	c.mu.Unlock()

	wrapped.steps.Engine = engine
	if err != nil {
		return err
	}
	if engine == sqlstep.SQLite {
		return wrapped.identifySQLite(ctx)
	}
	if wrapped.steps.Session, err = ask(engine.SessionID); err != nil || engine != sqlstep.MySQL {
		return err
	}
	level, err := ask(`SHOW VARIABLES WHERE variable_name IN ('transaction_isolation', 'tx_isolation')`)
	wrapped.steps.LocksReads = !strings.Contains(level, "COMMITTED")
	return err
}

// identifySQLite finds out what the DSN has set.
func (c *conn) identifySQLite(ctx context.Context) (err error) {
	if c.busyTimeout, err = c.ask(ctx, "PRAGMA busy_timeout"); err != nil {
		return err
	}
	c.steps.Patient = c.busyTimeout != "0"

	// A BEGIN that takes the write lock (_txlock=immediate) fails at once on a connection that may only read.
	queryOnly, err := c.ask(ctx, "PRAGMA query_only")
	beginner, ok := c.inner.(driver.ConnBeginTx)
	if err != nil || !ok {
		return err
	}
	if err := c.execPlain(ctx, "PRAGMA query_only = 1"); err != nil {
		return err
	}
	tx, refused := beginner.BeginTx(ctx, driver.TxOptions{})
	if c.beginLocks = refused != nil; !c.beginLocks {
		err = tx.Rollback()
	}
	return errors.Join(err, c.execPlain(ctx, "PRAGMA query_only = "+queryOnly))
}
