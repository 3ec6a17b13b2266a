// FOR UPDATE runs in the transaction that writes.

package lockonpool

import (
	"context"
	"errors"

	"github.com/jmoiron/sqlx"
)

func Board(ctx context.Context, db *sqlx.DB, ferry int) error {
	tx, err := db.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var free int
	if err := tx.GetContext(ctx, &free, "SELECT berths FROM ferries WHERE id = ? FOR UPDATE", ferry); err != nil {
		return err
	}
	if free == 0 {
		return errors.New("full")
	}
	if _, err := tx.ExecContext(ctx, "UPDATE ferries SET berths = berths - 1 WHERE id = ?", ferry); err != nil {
		return err
	}
	return tx.Commit()
}
