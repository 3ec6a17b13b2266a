// A plain pipeline lets readers in between its commands.

package pipeline

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func banKey(site string) string { return "bans:" + site }

func Sync(ctx context.Context, rdb *redis.Client, site string, ips []string) error {
	pipe := rdb.Pipeline()
	pipe.Del(ctx, banKey(site)) // want `is emptied here .*\(half-built value\)`
	for _, ip := range ips {
		pipe.HSet(ctx, banKey(site), ip, 1)
	}
	_, err := pipe.Exec(ctx)
	return err
}

func Banned(ctx context.Context, rdb *redis.Client, site, ip string) (bool, error) {
	return rdb.HExists(ctx, banKey(site), ip).Result()
}
