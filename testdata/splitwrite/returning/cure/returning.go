// One transaction holds them all.

package returning

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Create(ctx context.Context, pool *pgxpool.Pool, question string, choices []string) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var id int64
	if err := tx.QueryRow(ctx, "INSERT INTO polls (question) VALUES ($1) RETURNING id", question).Scan(&id); err != nil {
		return err
	}
	for _, text := range choices {
		if _, err := tx.Exec(ctx, "INSERT INTO choices (poll_id, text) VALUES ($1, $2)", id, text); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}
