// The code is pushed back.

package listitem

import (
	"context"
	"database/sql"

	"github.com/redis/go-redis/v9"
)

func Order(ctx context.Context, rdb *redis.Client, db *sql.DB) error {
	code, err := rdb.SPop(ctx, "codes").Result()
	if err != nil {
		return err
	}
	if _, err := db.Exec("INSERT INTO orders (code) VALUES (?)", code); err != nil {
		rdb.SAdd(ctx, "codes", code)
		return err
	}
	return nil
}

func Stock(ctx context.Context, rdb *redis.Client, code string) error {
	return rdb.SAdd(ctx, "codes", code).Err()
}
