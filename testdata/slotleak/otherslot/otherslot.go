// The second move is of another field.

package otherslot

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Buy(ctx context.Context, rdb *redis.Client, pay func() error) error {
	if rdb.HIncrBy(ctx, "sale", "left", -1).Val() < 0 {
		rdb.HIncrBy(ctx, "sale", "left", 1)
		return errors.New("sold out")
	}
	if err := pay(); err != nil {
		rdb.HIncrBy(ctx, "sale", "left", 1)
		rdb.HIncrBy(ctx, "sale", "failed", 1)
		return err
	}
	return nil
}
