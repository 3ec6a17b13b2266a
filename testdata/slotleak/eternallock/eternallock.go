// A lock with no expiry is one fault, which lockowner reports.

package eternallock

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

func Sweep(ctx context.Context, rdb *redis.Client, work func() error) error {
	if !rdb.SetNX(ctx, "sweeping", 1, 0).Val() {
		return nil
	}
	if err := rdb.Expire(ctx, "sweeping", time.Minute).Err(); err != nil {
		return err
	}
	defer rdb.Del(ctx, "sweeping")
	return work()
}
