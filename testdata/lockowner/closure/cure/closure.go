// redislock checks its token.

package closure

import (
	"context"
	"time"

	"github.com/bsm/redislock"
	"github.com/redis/go-redis/v9"
)

func acquire(ctx context.Context, rdb *redis.Client, name string) (func(), error) {
	lease, err := redislock.Obtain(ctx, rdb, "busy:"+name, time.Minute, nil)
	if err != nil {
		return nil, err
	}
	return func() { lease.Release(ctx) }, nil
}

func Deploy(ctx context.Context, rdb *redis.Client, app string, work func() error) error {
	release, err := acquire(ctx, rdb, app)
	if err != nil {
		return err
	}
	defer release()
	return work()
}
