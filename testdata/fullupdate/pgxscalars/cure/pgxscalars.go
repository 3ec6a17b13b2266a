// A concatenated FOR UPDATE holds the row.

package pgxscalars

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const load = "SELECT plan, seats FROM licences WHERE id = $1"

func Downgrade(ctx context.Context, pool *pgxpool.Pool, lapsed <-chan int) error {
	for id := range lapsed {
		err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			var plan string
			var seats int
			if err := tx.QueryRow(ctx, load+" FOR UPDATE", id).Scan(&plan, &seats); err != nil {
				return err
			}
			plan = "free"
			_, err := tx.Exec(ctx, "UPDATE licences SET plan = $1, seats = $2 WHERE id = $3", plan, seats, id)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func AddSeat(ctx context.Context, pool *pgxpool.Pool, id int) error {
	_, err := pool.Exec(ctx, "UPDATE licences SET seats = seats + 1 WHERE id = $1", id)
	return err
}
