// A query object is used without being bound to the transaction.

package querier

import (
	"context"
	"database/sql"
)

type execer interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
}

type queries struct{ db execer }

func (q *queries) withTx(tx *sql.Tx) *queries { return &queries{db: tx} }

func (q *queries) vacate(ctx context.Context, flat int) error {
	_, err := q.db.ExecContext(ctx, "-- name: Vacate :exec\nUPDATE flats SET vacant = true WHERE id = ?", flat)
	return err
}

type Agency struct {
	pool *sql.DB
	q    *queries
}

func New(pool *sql.DB) *Agency { return &Agency{pool, &queries{pool}} }

func (a *Agency) End(ctx context.Context, flat int) error {
	tx, err := a.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "DELETE FROM tenancies WHERE flat = ?", flat); err != nil {
		return err
	}
	if err := a.q.vacate(ctx, flat); err != nil { // want `survives a rollback \(orphan\)`
		return err
	}
	return tx.Commit()
}
