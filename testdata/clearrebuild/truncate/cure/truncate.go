// On PostgreSQL both are one transaction.

package truncate

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Load(ctx context.Context, pool *pgxpool.Pool, rows [][]any) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "TRUNCATE postcodes"); err != nil {
			return err
		}
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"postcodes"}, []string{"code"}, pgx.CopyFromRows(rows))
		return err
	})
}

func Served(ctx context.Context, pool *pgxpool.Pool, code string) (ok bool, err error) {
	err = pool.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM postcodes WHERE code = $1)", code).Scan(&ok)
	return ok, err
}
