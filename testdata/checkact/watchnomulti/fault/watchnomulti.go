// WATCH guards only a write that is made in MULTI.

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
		return tx.Set(ctx, "jackpot", n*2, 0).Err() // want "lost update"
	}, "jackpot")
}
