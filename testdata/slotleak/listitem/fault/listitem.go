// A code is popped from the stock, and lost when its order is not stored.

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
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}

func Stock(ctx context.Context, rdb *redis.Client, code string) error {
	return rdb.SAdd(ctx, "codes", code).Err()
}
