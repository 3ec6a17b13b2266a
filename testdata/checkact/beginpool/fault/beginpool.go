// BEGIN is sent through the pool, so the next statement may be on another connection.

package beginpool

import (
	"context"
	"database/sql"
	"errors"
)

func Draw(ctx context.Context, db *sql.DB, tank, litres int) error {
	if _, err := db.ExecContext(ctx, "BEGIN"); err != nil {
		return err
	}
	defer db.ExecContext(ctx, "ROLLBACK")
	var level int
	if err := db.QueryRowContext(ctx, "SELECT level FROM tanks WHERE id = ? FOR UPDATE", tank).Scan(&level); err != nil {
		return err
	}
	if level < litres {
		return errors.New("too little")
	}
	if _, err := db.ExecContext(ctx, "UPDATE tanks SET level = level - ? WHERE id = ?", litres, tank); err != nil { // want `limit exceeded`
		return err
	}
	if _, err := db.ExecContext(ctx, "COMMIT"); err != nil {
		return err
	}
	return nil
}
