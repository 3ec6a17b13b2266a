// A helper runs its caller's closure, with the transaction that it has put in the context.

package callback

import (
	"context"
	"database/sql"
)

type txKey struct{}

func inTx(ctx context.Context, db *sql.DB, work func(context.Context) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	return tx.Commit()
}

func Clear(ctx context.Context, db *sql.DB) error {
	return inTx(ctx, db, func(ctx context.Context) error {
		_, err := ctx.Value(txKey{}).(*sql.Tx).Exec("DELETE FROM drafts")
		return err
	})
}
