// One statement is no lock: both counts are taken before either insert commits.

package insertselect

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Join(ctx context.Context, pool *pgxpool.Pool, tour, guest int) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		const add = "INSERT INTO walkers (tour_id, guest_id) SELECT $1, $2 WHERE (SELECT count(*) FROM walkers WHERE tour_id = $1) < 12"
		tag, err := tx.Exec(ctx, add, tour, guest) // want "limit exceeded"
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return errors.New("tour is full")
		}
		return nil
	})
}
