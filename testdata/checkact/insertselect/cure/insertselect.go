// The parent row is updated first, which queues the callers.

package insertselect

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Join(ctx context.Context, pool *pgxpool.Pool, tour, guest int) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "UPDATE tours SET touched_at = now() WHERE id = $1", tour); err != nil {
			return err
		}
		const add = "INSERT INTO walkers (tour_id, guest_id) SELECT $1, $2 WHERE (SELECT count(*) FROM walkers WHERE tour_id = $1) < 12"
		tag, err := tx.Exec(ctx, add, tour, guest)
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return errors.New("tour is full")
		}
		return nil
	})
}
