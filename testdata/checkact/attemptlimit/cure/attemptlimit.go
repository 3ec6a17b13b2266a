package attemptlimit

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

var errLocked, errWrong = errors.New("too many attempts"), errors.New("wrong PIN")

func Unlock(ctx context.Context, rdb *redis.Client, card, pin, right string) error {
	attempts, err := rdb.Incr(ctx, "failures:"+card).Result()
	if err != nil {
		return err
	}
	if attempts == 1 {
		rdb.Expire(ctx, "failures:"+card, time.Hour)
	}
	if attempts > 3 {
		return errLocked
	}
	if pin != right {
		return errWrong
	}
	return rdb.Del(ctx, "failures:"+card).Err()
}
