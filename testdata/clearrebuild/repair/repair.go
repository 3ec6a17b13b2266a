// An entry that cannot be decoded is dropped and written again.

package repair

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"
)

func Prices(ctx context.Context, rdb *redis.Client, fallback []byte) (prices []int) {
	if err := json.Unmarshal([]byte(rdb.Get(ctx, "prices").Val()), &prices); err != nil {
		rdb.Del(ctx, "prices")
		rdb.Set(ctx, "prices", fallback, 0)
	}
	return prices
}

func Raw(ctx context.Context, rdb *redis.Client) string { return rdb.Get(ctx, "prices").Val() }
