// Package proof shows with racetest that the shop oversells, and that the cure which racevet names works.
package proof

import (
	"context"
	"database/sql"

	"example.com/shop/shop"
)

// Buy is shop.Shop.Buy, cured: it locks the event's row before it counts.
func Buy(ctx context.Context, db *sql.DB, event int64, buyer string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()

	// An UPDATE locks as SELECT ... FOR UPDATE does, and SQLite has it too.
	var seats, sold int
	if err := tx.QueryRowContext(ctx, `UPDATE events SET seats = seats WHERE id = $1 RETURNING seats`, event).Scan(&seats); err != nil {
		return err
	}
	if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM tickets WHERE event_id = $1`, event).Scan(&sold); err != nil {
		return err
	}
	if sold >= seats {
		return shop.ErrSoldOut
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO tickets (event_id, buyer) VALUES ($1, $2)`, event, buyer); err != nil {
		return err
	}
	return tx.Commit()
}
