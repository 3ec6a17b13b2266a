// The redsync mutex is released before the commit.

package redsyncpgx

import (
	"context"
	"errors"

	"github.com/go-redsync/redsync/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Book(ctx context.Context, pool *pgxpool.Pool, rs *redsync.Redsync, court string) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	m := rs.NewMutex("court:" + court)
	if err := m.LockContext(ctx); err != nil { // want "txlock.*limit exceeded"
		return err
	}
	err = addPlayer(ctx, tx, court)
	m.UnlockContext(ctx)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func addPlayer(ctx context.Context, tx pgx.Tx, court string) error {
	var n int
	if err := tx.QueryRow(ctx, "SELECT count(*) FROM players WHERE court = $1", court).Scan(&n); err != nil {
		return err
	}
	if n >= 4 {
		return errors.New("court is full")
	}
	_, err := tx.Exec(ctx, "INSERT INTO players (court) VALUES ($1)", court)
	return err
}
