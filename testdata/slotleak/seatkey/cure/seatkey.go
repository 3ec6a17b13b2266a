// The failure deletes the key.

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
		rdb.Del(ctx, "seat:"+seat)
		return err
	}
	return nil
}
