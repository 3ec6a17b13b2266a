// A statement on the connection that began a transaction is part of it.

package oneconnection

import (
	"context"
	"database/sql"
)

func Archive(ctx context.Context, conn *sql.Conn, id int) error {
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "DELETE FROM parcels WHERE id = $1", id); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "INSERT INTO archive (parcel_id) VALUES ($1)", id); err != nil {
		return err
	}
	return tx.Commit()
}
