// SERIALIZABLE and the lock are asked for in SQL text.

package setlevel

import (
	"context"
	"database/sql"
	"errors"
)

func insertIfRoom(ctx context.Context, tx *sql.Tx, lane int) error {
	var n int
	if err := tx.QueryRowContext(ctx, "SELECT count(*) FROM swimmers WHERE lane = $1", lane).Scan(&n); err != nil {
		return err
	}
	if n >= 6 {
		return errors.New("full")
	}
	if _, err := tx.ExecContext(ctx, "INSERT INTO swimmers (lane) VALUES ($1)", lane); err != nil {
		return err
	}
	return tx.Commit()
}

func Swim(ctx context.Context, db *sql.DB, lane int) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE"); err != nil {
		return err
	}
	return insertIfRoom(ctx, tx, lane)
}

func Dive(ctx context.Context, db *sql.DB, lane int) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "LOCK TABLE swimmers IN EXCLUSIVE MODE"); err != nil {
		return err
	}
	return insertIfRoom(ctx, tx, lane)
}
