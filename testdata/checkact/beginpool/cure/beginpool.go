// BEGIN is sent on a connection that the caller keeps.

package beginpool

import (
	"context"
	"database/sql"
	"errors"
)

func Draw(ctx context.Context, db *sql.DB, tank, litres int) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "BEGIN"); err != nil {
		return err
	}
	defer conn.ExecContext(ctx, "ROLLBACK")
	var level int
	if err := conn.QueryRowContext(ctx, "SELECT level FROM tanks WHERE id = ? FOR UPDATE", tank).Scan(&level); err != nil {
		return err
	}
	if level < litres {
		return errors.New("too little")
	}
	if _, err := conn.ExecContext(ctx, "UPDATE tanks SET level = level - ? WHERE id = ?", litres, tank); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "COMMIT"); err != nil {
		return err
	}
	return nil
}
