// The returned closure unlinks a key that may be the next holder's.

package closure

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func acquire(ctx context.Context, rdb *redis.Client, name string) (func(), error) {
	ok, err := rdb.SetNX(ctx, "busy:"+name, 1, time.Minute).Result()
	if err != nil {
		return nil, err
	}
	if !ok {
		return nil, errors.New("busy")
	}
	return func() { rdb.Unlink(ctx, "busy:"+name) }, nil // want `cannot tell its owner.*\(duplicate\)`
}

func Deploy(ctx context.Context, rdb *redis.Client, app string, work func() error) error {
	release, err := acquire(ctx, rdb, app)
	if err != nil {
		return err
	}
	defer release()
	return work()
}
