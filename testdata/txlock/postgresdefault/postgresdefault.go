// PostgreSQL's default level sees what was committed before the lock was won.

package postgresdefault

import (
	"context"
	"errors"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
)

var mu sync.Mutex

func Moor(ctx context.Context, pool *pgxpool.Pool, quay int) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var room, boats int
	if err := tx.QueryRow(ctx, "SELECT room FROM quays WHERE id = $1", quay).Scan(&room); err != nil {
		return err
	}
	mu.Lock()
	defer mu.Unlock()
	if err := tx.QueryRow(ctx, "SELECT count(*) FROM boats WHERE quay = $1", quay).Scan(&boats); err != nil {
		return err
	}
	if boats >= room {
		return errors.New("no room")
	}
	if _, err := tx.Exec(ctx, "INSERT INTO boats (quay) VALUES ($1)", quay); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
