// The loop ends only with the lock, and WATCH makes the release conditional.

package watchrelease

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

func With(ctx context.Context, rdb *redis.Client, key string, work func() error) error {
	token := rand.Text()
	for {
		ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
		if err != nil {
			return err
		}
		if ok {
			break
		}
		time.Sleep(time.Second)
	}
	defer rdb.Watch(ctx, func(tx *redis.Tx) error {
		if tx.Get(ctx, key).Val() != token {
			return nil
		}
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Del(ctx, key).Err() })
		return err
	}, key)
	return work()
}
