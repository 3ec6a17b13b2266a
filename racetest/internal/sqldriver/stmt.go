package sqldriver

import (
	"context"
	"database/sql/driver"
	"errors"
)

// contextStmt is a prepared statement of any driver that is still kept.
type contextStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func prepareOn(ctx context.Context, inner driver.Conn, query string) (contextStmt, error) {
	preparer, ok := inner.(driver.ConnPrepareContext)
	if !ok {
		return nil, errTooOld
	}
	prepared, err := preparer.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if modern, ok := prepared.(contextStmt); ok {
		return modern, nil
	}
	return nil, errors.Join(errTooOld, prepared.Close())
}

// execOn and fetchFrom prepare the statement if the driver wants that. Left to database/sql, it would be a second step.
func execOn(ctx context.Context, inner driver.Conn, query string, args []driver.NamedValue) (driver.Result, error) {
	if execer, ok := inner.(driver.ExecerContext); ok {
		if result, err := execer.ExecContext(ctx, query, args); !errors.Is(err, driver.ErrSkip) {
			return result, err
		}
	}
	prepared, err := prepareOn(ctx, inner, query)
	if err != nil {
		return nil, err
	}
	defer func() { _ = prepared.Close() }() // The statement's result stands.
	return prepared.ExecContext(ctx, args)
}

func fetchFrom(ctx context.Context, inner driver.Conn, query string, args []driver.NamedValue) (driver.Rows, error) {
	if queryer, ok := inner.(driver.QueryerContext); ok {
		if rows, err := queryer.QueryContext(ctx, query, args); !errors.Is(err, driver.ErrSkip) {
			return fetch(rows, err)
		}
	}
	prepared, err := prepareOn(ctx, inner, query)
	if err != nil {
		return nil, err
	}
	defer func() { _ = prepared.Close() }() // The rows have been read by then.
	return fetch(prepared.QueryContext(ctx, args))
}

func (c *conn) Prepare(query string) (driver.Stmt, error) {
	return c.PrepareContext(context.Background(), query)
}

func (c *conn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	prepared, err := prepareOn(ctx, c.inner, query)
	if err != nil {
		return nil, err
	}
	return &stmt{contextStmt: prepared, conn: c, sql: query}, nil
}

// stmt is a prepared statement. Preparing it is no step, and each use of it is one.
type stmt struct {
	contextStmt
	conn *conn
	sql  string
}

func (s *stmt) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	return s.conn.exec(ctx, s.sql, args, func(ctx context.Context) (driver.Result, error) { return s.contextStmt.ExecContext(ctx, args) })
}

func (s *stmt) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return s.conn.query(ctx, s.sql, args, func(ctx context.Context, scheduled bool) (driver.Rows, error) {
		if scheduled {
			return fetch(s.contextStmt.QueryContext(ctx, args))
		}
		return s.contextStmt.QueryContext(ctx, args)
	})
}

func (s *stmt) CheckNamedValue(value *driver.NamedValue) error {
	if checker, ok := s.contextStmt.(driver.NamedValueChecker); ok {
		return checker.CheckNamedValue(value)
	}
	return s.conn.CheckNamedValue(value)
}
