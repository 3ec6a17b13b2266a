// The cleared key is a draft, which RENAME swaps in.

package rename

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Rank(ctx context.Context, rdb *redis.Client, scores []redis.Z) error {
	rdb.Del(ctx, "board:draft")
	if err := rdb.ZAdd(ctx, "board:draft", scores...).Err(); err != nil {
		return err
	}
	return rdb.Rename(ctx, "board:draft", "board").Err()
}

func Top(ctx context.Context, rdb *redis.Client) ([]string, error) {
	return rdb.ZRevRange(ctx, "board", 0, 9).Result()
}

func Progress(ctx context.Context, rdb *redis.Client) int64 {
	return rdb.ZCard(ctx, "board:draft").Val()
}
