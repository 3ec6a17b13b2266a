// The refused caller keeps its own decrement.

package refusal

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Buy(ctx context.Context, rdb *redis.Client, sku string, charge func() error) error {
	left, err := rdb.Decr(ctx, "left:"+sku).Result()
	if err != nil {
		return err
	}
	if left < 0 {
		return errors.New("sold out") // want `without giving back .*\(orphan\)`
	}
	if err := charge(); err != nil {
		rdb.Incr(ctx, "left:"+sku)
		return err
	}
	return nil
}
