// Only the rebuild reads the set, to count what it has written.

package ownread

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Load(ctx context.Context, rdb *redis.Client, ips []string) int64 {
	rdb.Del(ctx, "banned")
	rdb.SAdd(ctx, "banned", ips)
	return rdb.SCard(ctx, "banned").Val()
}
