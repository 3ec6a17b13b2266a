// A sequence and a metric are never lowered.

package sequence

import (
	"context"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

var failures atomic.Int64

func Next(ctx context.Context, rdb *redis.Client, save func(int64) error) error {
	id, err := rdb.Incr(ctx, "order:seq").Result()
	if err != nil {
		return err
	}
	if err := save(id); err != nil {
		failures.Add(1)
		return err
	}
	return nil
}
