// SKIP LOCKED gives it to one.

package collectrows

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type mail struct {
	ID int64
	To string
}

func Deliver(ctx context.Context, pool *pgxpool.Pool, send func(string) error) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	rows, _ := tx.Query(ctx, "SELECT id, \"to\" FROM outbox WHERE state = 'pending' LIMIT 1 FOR UPDATE SKIP LOCKED")
	m, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[mail])
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE outbox SET state = 'sending' WHERE id = $1", m.ID); err != nil {
		return err
	}
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	return send(m.To)
}
