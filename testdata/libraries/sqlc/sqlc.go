package sqlc

import (
	"context"
	"database/sql"

	"racevet.test/fixtures/libraries/sqlc/store"
)

func Pay(ctx context.Context, q *store.Queries, id int64) error {
	purse, err := q.GetPurse(ctx, id)
	if err != nil {
		return err
	}
	return q.SetCoins(ctx, store.SetCoinsParams{ID: id, Coins: purse.Coins + 1}) // want `checkact: .*purses.coins.*lost update`
}

func PayLocked(ctx context.Context, db *sql.DB, id int64) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	q := store.New(db).WithTx(tx)
	purse, err := q.LockPurse(ctx, id)
	if err != nil {
		return err
	}
	if err := q.SetCoins(ctx, store.SetCoinsParams{ID: id, Coins: purse.Coins + 1}); err != nil {
		return err
	}
	return tx.Commit()
}
