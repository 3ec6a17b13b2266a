// A session advisory lock is given up inside the transaction.

package sessionadvisory

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Number(ctx context.Context, pool *pgxpool.Pool, shop int64) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "SELECT pg_advisory_lock($1)", shop); err != nil { // want "txlock.*duplicate"
			return err
		}
		defer tx.Exec(ctx, "SELECT pg_advisory_unlock($1)", shop)
		var last int
		if err := tx.QueryRow(ctx, "SELECT coalesce(max(serial), 0) FROM receipts WHERE shop = $1", shop).Scan(&last); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "INSERT INTO receipts (shop, serial) VALUES ($1, $2)", shop, last+1)
		return err
	})
}
