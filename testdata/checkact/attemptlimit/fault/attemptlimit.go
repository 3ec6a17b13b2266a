package attemptlimit

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

var errLocked, errWrong = errors.New("too many attempts"), errors.New("wrong PIN")

// Unlock looks at what INCR gives only to set the expiry, which stops nobody.
func Unlock(ctx context.Context, rdb *redis.Client, card, pin, right string) error {
	failures, err := rdb.Get(ctx, "failures:"+card).Int()
	if err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	if failures >= 3 {
		return errLocked
	}
	if pin == right {
		return nil
	}
	if rdb.Incr(ctx, "failures:"+card).Val() == 1 { // want `limit exceeded`
		rdb.Expire(ctx, "failures:"+card, time.Hour)
	}
	return errWrong
}
