// It is told after the last write.

package redisflag

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Warm(ctx context.Context, rdb *redis.Client, read func() (map[string]string, error)) error {
	prices, err := read()
	if err != nil {
		return err
	}
	if err := rdb.HSet(ctx, "prices", prices).Err(); err != nil {
		return err
	}
	return rdb.Set(ctx, "prices:loaded", 1, 0).Err()
}
