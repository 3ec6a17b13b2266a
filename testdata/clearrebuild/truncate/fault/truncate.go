// TRUNCATE commits before the copy begins.

package truncate

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Load(ctx context.Context, pool *pgxpool.Pool, rows [][]any) error {
	if _, err := pool.Exec(ctx, "TRUNCATE postcodes"); err != nil { // want `is emptied here .*\(half-built value\)`
		return err
	}
	_, err := pool.CopyFrom(ctx, pgx.Identifier{"postcodes"}, []string{"code"}, pgx.CopyFromRows(rows))
	return err
}

func Served(ctx context.Context, pool *pgxpool.Pool, code string) (ok bool, err error) {
	err = pool.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM postcodes WHERE code = $1)", code).Scan(&ok)
	return ok, err
}
