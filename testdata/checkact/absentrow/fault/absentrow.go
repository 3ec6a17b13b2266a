// On PostgreSQL, FOR UPDATE locks nothing when no row matches.

package absentrow

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Enrol(ctx context.Context, pool *pgxpool.Pool, member int64) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var id int64
	err = tx.QueryRow(ctx, "SELECT id FROM trials WHERE member_id = $1 FOR UPDATE", member).Scan(&id)
	if err == nil {
		return errors.New("already had a trial")
	}
	if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if _, err := tx.Exec(ctx, "INSERT INTO trials (member_id) VALUES ($1)", member); err != nil { // want "duplicate"
		return err
	}
	return tx.Commit(ctx)
}
