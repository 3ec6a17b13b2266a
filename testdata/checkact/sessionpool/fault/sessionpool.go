// A session lock that is taken through the pool belongs to a connection which the rival may get too.

package sessionpool

import (
	"context"
	"database/sql"
	"errors"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Park(ctx context.Context, db *sql.DB, lot int) error {
	if _, err := db.ExecContext(ctx, "SELECT pg_advisory_lock($1)", lot); err != nil {
		return err
	}
	defer db.ExecContext(ctx, "SELECT pg_advisory_unlock($1)", lot)
	var parked int
	if err := db.QueryRowContext(ctx, "SELECT count(*) FROM permits WHERE lot = $1", lot).Scan(&parked); err != nil {
		return err
	}
	if parked >= 80 {
		return errors.New("full")
	}
	if _, err := db.ExecContext(ctx, "INSERT INTO permits (lot) VALUES ($1)", lot); err != nil { // want `limit exceeded`
		return err
	}
	return nil
}
