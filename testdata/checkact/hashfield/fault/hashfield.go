// A hash field is parsed, tested and lowered.

package hashfield

import (
	"context"
	"errors"
	"strconv"

	"github.com/redis/go-redis/v9"
)

func Spend(ctx context.Context, rdb redis.Cmdable, user string, cost int64) error {
	text, err := rdb.HGet(ctx, "player:"+user, "gems").Result()
	if err != nil {
		return err
	}
	gems, _ := strconv.ParseInt(text, 10, 64)
	if gems < cost {
		return errors.New("too few gems")
	}
	return rdb.HIncrBy(ctx, "player:"+user, "gems", -cost).Err() // want "limit exceeded"
}
