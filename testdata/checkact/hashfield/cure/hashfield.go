// The result of the decrement decides.

package hashfield

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Spend(ctx context.Context, rdb redis.Cmdable, user string, cost int64) error {
	gems, err := rdb.HIncrBy(ctx, "player:"+user, "gems", -cost).Result()
	if err != nil {
		return err
	}
	if gems < 0 {
		return errors.Join(errors.New("too few gems"), rdb.HIncrBy(ctx, "player:"+user, "gems", cost).Err())
	}
	return nil
}
