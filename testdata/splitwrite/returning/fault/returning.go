// The poll's id feeds its choices, whose errors are discarded.

package returning

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Create(ctx context.Context, pool *pgxpool.Pool, question string, choices []string) error {
	var id int64
	if err := pool.QueryRow(ctx, "INSERT INTO polls (question) VALUES ($1) RETURNING id", question).Scan(&id); err != nil {
		return err
	}
	for _, text := range choices {
		pool.Exec(ctx, "INSERT INTO choices (poll_id, text) VALUES ($1, $2)", id, text) // want `the new row stays without it \(orphan\)`
	}
	return nil
}
