// Watch is given the key.

package watchnokeys

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Take(ctx context.Context, rdb *redis.Client, item string) error {
	key := "shelf:" + item
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		left, err := tx.Get(ctx, key).Int()
		if err != nil {
			return err
		}
		if left < 1 {
			return errors.New("none left")
		}
		_, err = tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			return pipe.Decr(ctx, key).Err()
		})
		return err
	}, key)
}
