package redislock

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/bsm/redislock"
)

func ReleasedEarly(ctx context.Context, client redislock.RedisClient, db *sql.DB) error {
	lock, err := redislock.Obtain(ctx, client, "draw", time.Minute, nil) // want `txlock: .*lock draw is released.*limit exceeded`
	if err != nil {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return errors.Join(err, lock.Release(ctx))
	}
	defer tx.Rollback()
	if err := errors.Join(draw(tx), lock.Release(ctx)); err != nil {
		return err
	}
	return tx.Commit()
}

func ReleasedLast(ctx context.Context, locks *redislock.Client, db *sql.DB) error {
	lock, err := locks.Obtain(ctx, "draw", time.Minute, nil)
	if errors.Is(err, redislock.ErrNotObtained) {
		return nil
	} else if err != nil {
		return err
	}
	defer lock.Release(ctx)
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := draw(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func draw(tx *sql.Tx) error {
	var n int
	if err := tx.QueryRow("SELECT count(*) FROM draws").Scan(&n); err != nil || n >= 3 {
		return err
	}
	_, err := tx.Exec("INSERT INTO draws DEFAULT VALUES")
	return err
}
