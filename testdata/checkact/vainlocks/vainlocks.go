// Each function takes a lock that does not keep its rival out.

package vainlocks

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/bsm/redislock"
	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
)

var errFull = errors.New("full")

// Nobody asks whether it was obtained.
func Dock(db *sqlx.DB, pier int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	tx.Exec("SELECT pg_try_advisory_xact_lock($1)", pier)
	var n int
	if tx.Get(&n, "SELECT count(*) FROM ships WHERE pier = $1", pier) != nil || n >= 4 {
		return errFull
	}
	tx.MustExec("INSERT INTO ships (pier) VALUES ($1)", pier) // want "limit exceeded"
	return tx.Commit()
}

// Its key is random.
func Camp(ctx context.Context, db *sqlx.DB, locks *redislock.Client, field int) error {
	lease, err := locks.Obtain(ctx, "camp:"+rand.Text(), time.Minute, nil)
	if err != nil {
		return err
	}
	defer lease.Release(ctx)
	var n int
	if db.Get(&n, "SELECT count(*) FROM tents WHERE field = $1", field) != nil || n >= 30 {
		return errFull
	}
	_, err = db.Exec("INSERT INTO tents (field) VALUES ($1)", field) // want "limit exceeded"
	return err
}

// WATCH is on another key.
func Sell(ctx context.Context, rdb *redis.Client) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		if left, err := tx.Get(ctx, "copies").Int(); err != nil || left < 1 {
			return errFull
		}
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { // want "limit exceeded"
			return pipe.Decr(ctx, "copies").Err()
		})
		return err
	}, "price")
}
