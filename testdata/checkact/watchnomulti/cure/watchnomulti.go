// The write is in MULTI.

package watchnomulti

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Double(ctx context.Context, rdb *redis.Client) error {
	return rdb.Watch(ctx, func(tx *redis.Tx) error {
		n, err := tx.Get(ctx, "jackpot").Int()
		if err != nil {
			return err
		}
		_, err = tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Set(ctx, "jackpot", n*2, 0).Err() })
		return err
	}, "jackpot")
}
