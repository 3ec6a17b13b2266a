// MySQL's named lock is released inside the transaction.

package getlock

import (
	"context"
	"database/sql"
)

func Allot(ctx context.Context, db *sql.DB, plot int) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "SELECT GET_LOCK('plots', -1)"); err != nil { // want "txlock.*lost update"
		return err
	}
	var beds int
	if err := tx.QueryRowContext(ctx, "SELECT beds FROM plots WHERE id = ?", plot).Scan(&beds); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "UPDATE plots SET beds = ? WHERE id = ?", beds+1, plot); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "SELECT RELEASE_LOCK('plots')"); err != nil {
		return err
	}
	return tx.Commit()
}
