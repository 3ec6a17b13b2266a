// A seat is a key that never expires, and stays taken when its booking is not stored.

package seatkey

import (
	"context"
	"database/sql"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Book(ctx context.Context, rdb *redis.Client, db *sql.DB, seat, user string) error {
	won, err := rdb.SetNX(ctx, "seat:"+seat, user, 0).Result()
	if err != nil || !won {
		return errors.New("taken")
	}
	if _, err := db.Exec("INSERT INTO bookings (seat) VALUES (?)", seat); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}
