// go-redis's not-found error is a constant.

package redisnil

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

func Reserve(ctx context.Context, rdb *redis.Client, name string) error {
	if _, err := rdb.Get(ctx, "name:"+name).Result(); err != redis.Nil {
		return errRefused
	}
	return rdb.Set(ctx, "name:"+name, 1, 0).Err() // want `used twice`
}

// Whoever comes after the delete is told the same.
func Revoke(ctx context.Context, rdb *redis.Client, paste, user string) error {
	owner, err := rdb.Get(ctx, "owner:"+paste).Result()
	switch {
	case errors.Is(err, redis.Nil):
		return nil
	case err != nil || owner != user:
		return errRefused
	}
	return rdb.Del(ctx, "owner:"+paste).Err()
}
