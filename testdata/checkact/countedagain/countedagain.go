// The first read only saves work. What decides is the number that the increment returns, and each caller gets its own.

package countedagain

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

var errTooMany = errors.New("too many")

func Attempt(ctx context.Context, rdb *redis.Client, user string) error {
	if n, _ := rdb.Get(ctx, "tries:"+user).Int(); n >= 10 {
		return errTooMany
	}
	if !allow(ctx, rdb, "tries:"+user) {
		return errTooMany
	}
	return nil
}

func allow(ctx context.Context, rdb *redis.Client, key string) bool {
	return rdb.Incr(ctx, key).Val() <= 10
}
