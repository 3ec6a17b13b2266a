// Redis is told that the cache is loaded on every path.

package redisflag

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Warm(ctx context.Context, rdb *redis.Client, read func() (map[string]string, error)) error {
	defer rdb.Set(ctx, "prices:loaded", 1, 0) // want "deferstate"
	prices, err := read()
	if err != nil {
		return err
	}
	if err := rdb.HSet(ctx, "prices", prices).Err(); err != nil {
		return err
	}
	return nil
}
