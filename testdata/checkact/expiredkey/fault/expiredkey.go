// The code is honoured, and then removed.

package expiredkey

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Check(ctx context.Context, rdb *redis.Client, phone, code string) error {
	sent, err := rdb.Get(ctx, "pin:"+phone).Result()
	if err != nil {
		return err
	}
	if sent != code {
		return errors.New("wrong")
	}
	rdb.Del(ctx, "pin:"+phone) // want `used twice`
	rdb.Incr(ctx, "pins:removed")
	return nil
}
