// To remove every rank is to delete the key.

package wholerange

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Rebuild(ctx context.Context, rdb *redis.Client, scores map[string]float64) {
	rdb.ZRemRangeByRank(ctx, "board", 0, -1) // want `clearrebuild`
	for name, score := range scores {
		rdb.ZAdd(ctx, "board", redis.Z{Member: name, Score: score})
	}
}

func Top(ctx context.Context, rdb *redis.Client) []string {
	return rdb.ZRevRange(ctx, "board", 0, 9).Val()
}
