package sqldriver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/racevet/racevet/racetest/internal/sched"
	"github.com/racevet/racevet/racetest/internal/sqlstep"
)

type conn struct {
	inner    driver.Conn
	steps    sqlstep.Conn
	unusable error // why actors cannot use it

	// busyTimeout is SQLite's own setting. It is off for actors, whose waiting the scheduler must see.
	busyTimeout string
	busyOff     bool
	// beginLocks says that BeginTx takes SQLite's write lock.
	beginLocks bool

	// inUse keeps abort from running beside a statement.
	inUse   sync.Mutex
	aborted atomic.Bool
}

// do runs a statement: as a step if an actor is calling, and else as it is. send is told which.
func (c *conn) do(ctx context.Context, query string, args []driver.NamedValue, send func(context.Context, bool) sqlstep.Result) error {
	if c.aborted.Load() {
		return driver.ErrBadConn
	}
	caller := sched.Find(ctx, &c.steps.Pool.Store)
	if err := c.switchBusyHandler(caller != nil); err != nil {
		return err
	}
	if caller == nil {
		err := send(ctx, false).Err
		if err == nil || !strings.HasPrefix(query, "BEGIN") {
			c.steps.Unscheduled(query)
		}
		return err
	}
	if c.unusable != nil {
		return caller.Refuse(c.unusable)
	}
	op, err := c.steps.Start(caller, sqlstep.Inline(query, args))
	if err != nil {
		return err
	}
	for {
		result := c.sendWithin(ctx, caller.Context(), send)
		if !op.Retry(result.Err) {
			if err := op.Finish(result); err != nil {
				return err
			}
			return result.Err
		}
	}
}

// sendWithin cancels a statement when its order is given up, even if the actor has dropped its context.
func (c *conn) sendWithin(ctx, order context.Context, send func(context.Context, bool) sqlstep.Result) sqlstep.Result {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(order, cancel)()
	c.inUse.Lock()
	defer c.inUse.Unlock()
	if c.aborted.Load() {
		return sqlstep.Result{Err: driver.ErrBadConn}
	}
	return send(ctx, true)
}

func (c *conn) switchBusyHandler(off bool) error {
	if !c.steps.Patient || c.busyOff == off {
		return nil
	}
	c.busyOff = off
	if off {
		return c.execPlain(context.Background(), "PRAGMA busy_timeout = 0")
	}
	return c.execPlain(context.Background(), "PRAGMA busy_timeout = "+c.busyTimeout)
}

func (c *conn) abort() {
	c.inUse.Lock()
	defer c.inUse.Unlock()
	if !c.aborted.Swap(true) {
		_ = c.execPlain(context.Background(), "ROLLBACK") // If this fails, the connection is gone, and its locks with it.
	}
}

func (c *conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return c.exec(ctx, query, args, func(ctx context.Context) (driver.Result, error) { return execOn(ctx, c.inner, query, args) })
}

func (c *conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return c.query(ctx, query, args, func(ctx context.Context, scheduled bool) (driver.Rows, error) {
		if scheduled {
			return fetchFrom(ctx, c.inner, query, args)
		}
		if queryer, ok := c.inner.(driver.QueryerContext); ok {
			return queryer.QueryContext(ctx, query, args)
		}
		return nil, driver.ErrSkip
	})
}

func (c *conn) exec(ctx context.Context, query string, args []driver.NamedValue,
	send func(context.Context) (driver.Result, error),
) (result driver.Result, err error) {
	err = c.do(ctx, query, args, func(ctx context.Context, _ bool) sqlstep.Result {
		if result, err = send(ctx); err != nil {
			return sqlstep.Result{Err: err}
		}
		if changed, err := result.RowsAffected(); err == nil {
			return sqlstep.Changed(changed)
		}
		return sqlstep.Result{}
	})
	return result, err
}

func (c *conn) query(ctx context.Context, query string, args []driver.NamedValue,
	send func(context.Context, bool) (driver.Rows, error),
) (rows driver.Rows, err error) {
	err = c.do(ctx, query, args, func(ctx context.Context, scheduled bool) sqlstep.Result {
		if rows, err = send(ctx, scheduled); err != nil || !scheduled {
			return sqlstep.Result{Err: err}
		}
		return rows.(*fetched).result()
	})
	return rows, err
}

func (c *conn) execPlain(ctx context.Context, query string) error {
	_, err := execOn(ctx, c.inner, query, nil)
	return err
}

// ask returns a query's one value.
func (c *conn) ask(ctx context.Context, query string) (string, error) {
	rows, err := fetchFrom(ctx, c.inner, query, nil)
	if err != nil {
		return "", err
	}
	return strings.Trim(rows.(*fetched).result().Reply, "'"), nil
}

func (c *conn) Begin() (driver.Tx, error) { return c.BeginTx(context.Background(), driver.TxOptions{}) }

func (c *conn) BeginTx(ctx context.Context, opts driver.TxOptions) (driver.Tx, error) {
	beginner, ok := c.inner.(driver.ConnBeginTx)
	if !ok {
		return nil, errTooOld
	}
	text := "BEGIN"
	if c.beginLocks && !opts.ReadOnly {
		text += " IMMEDIATE"
	}
	if level := sql.IsolationLevel(opts.Isolation); level != sql.LevelDefault {
		text += " " + strings.ToUpper(level.String())
	}
	tx := &transaction{conn: c, ctx: ctx}
	err := c.do(ctx, text, nil, func(context.Context, bool) (result sqlstep.Result) {
		// Drivers keep this context for the whole transaction, so it must be the caller's own.
		tx.inner, result.Err = beginner.BeginTx(ctx, opts)
		return result
	})
	return tx, err
}

type transaction struct {
	inner driver.Tx
	conn  *conn
	ctx   context.Context // Commit and Rollback get none of their own
}

func (t *transaction) Commit() error {
	ended := false
	err := t.conn.do(t.ctx, "COMMIT", nil, func(ctx context.Context, scheduled bool) sqlstep.Result {
		if scheduled && t.conn.steps.Engine == sqlstep.SQLite {
			// Its drivers roll back a commit that finds the file busy, and so it could not be tried again.
			return sqlstep.Result{Err: t.conn.execPlain(ctx, "COMMIT")}
		}
		ended = true
		return sqlstep.Result{Err: t.inner.Commit()}
	})
	if !ended {
		_ = t.inner.Rollback() // This tells the driver that the transaction is over, or ends one that failed to commit.
	}
	return err
}

func (t *transaction) Rollback() error {
	return t.conn.do(t.ctx, "ROLLBACK", nil, func(context.Context, bool) sqlstep.Result {
		return sqlstep.Result{Err: t.inner.Rollback()}
	})
}

func (c *conn) Close() error {
	c.inUse.Lock()
	defer c.inUse.Unlock()
	c.aborted.Store(true)
	c.steps.Unscheduled("ROLLBACK")
	return c.inner.Close()
}

func (c *conn) IsValid() bool {
	validator, ok := c.inner.(driver.Validator)
	return !c.aborted.Load() && (!ok || validator.IsValid())
}

func (c *conn) ResetSession(ctx context.Context) error {
	if resetter, ok := c.inner.(driver.SessionResetter); ok {
		return resetter.ResetSession(sched.Bypass(ctx))
	}
	return nil
}

func (c *conn) Ping(ctx context.Context) error {
	if pinger, ok := c.inner.(driver.Pinger); ok {
		return pinger.Ping(ctx)
	}
	return nil
}

func (c *conn) CheckNamedValue(value *driver.NamedValue) error {
	if checker, ok := c.inner.(driver.NamedValueChecker); ok {
		return checker.CheckNamedValue(value)
	}
	return driver.ErrSkip
}

var errTooOld = errors.New("racetest needs a driver whose transactions and statements take a context")
