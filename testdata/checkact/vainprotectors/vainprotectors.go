// Something on the way to each act can turn a caller away, but not the rival of this one.

package vainprotectors

import (
	"context"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

// Each caller adds a member of its own.
func Enter(ctx context.Context, db *sqlx.DB, rdb *redis.Client, draw, player int) error {
	if rdb.SAdd(ctx, "players", player).Val() == 0 {
		return errRefused
	}
	var n int
	if db.Get(&n, "SELECT count(*) FROM entries WHERE draw = $1", draw) != nil || n >= 64 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO entries (draw, player) VALUES ($1, $2)", draw, player) // want "limit exceeded"
	return err
}

// Each pops an item of its own from a common list.
func Label(ctx context.Context, db *sqlx.DB, rdb *redis.Client, pallet int) error {
	if err := rdb.LPop(ctx, "stickers").Err(); err != nil {
		return err
	}
	var n int
	if db.Get(&n, "SELECT count(*) FROM boxes WHERE pallet = $1", pallet) != nil || n >= 24 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO boxes (pallet) VALUES ($1)", pallet) // want "limit exceeded"
	return err
}

// Each claims a key of its own.
func Bid(ctx context.Context, db *sqlx.DB, rdb *redis.Client, lot int, request string) error {
	if !rdb.SetNX(ctx, "request:"+request, 1, time.Hour).Val() {
		return errRefused
	}
	var n int
	if db.Get(&n, "SELECT count(*) FROM bids WHERE lot = $1", lot) != nil || n >= 24 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO bids (lot) VALUES ($1)", lot) // want "limit exceeded"
	return err
}
