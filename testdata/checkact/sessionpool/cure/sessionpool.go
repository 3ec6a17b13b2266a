// The session lock is taken on a connection that the caller keeps.

package sessionpool

import (
	"context"
	"database/sql"
	"errors"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Park(ctx context.Context, db *sql.DB, lot int) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "SELECT pg_advisory_lock($1)", lot); err != nil {
		return err
	}
	defer conn.ExecContext(ctx, "SELECT pg_advisory_unlock($1)", lot)
	var parked int
	if err := conn.QueryRowContext(ctx, "SELECT count(*) FROM permits WHERE lot = $1", lot).Scan(&parked); err != nil {
		return err
	}
	if parked >= 80 {
		return errors.New("full")
	}
	if _, err := conn.ExecContext(ctx, "INSERT INTO permits (lot) VALUES ($1)", lot); err != nil {
		return err
	}
	return nil
}
