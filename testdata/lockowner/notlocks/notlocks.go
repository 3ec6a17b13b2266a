// A default value and a permanent claim, which only another request gives up.

package notlocks

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Defaults(ctx context.Context, rdb *redis.Client) error {
	return rdb.SetNX(ctx, "lock:timeout", 30, 0).Err()
}

func Claim(ctx context.Context, rdb *redis.Client, nick, user string) (bool, error) {
	return rdb.SetNX(ctx, "nick:"+nick, user, 0).Result()
}

func CloseAccount(ctx context.Context, rdb *redis.Client, nick string) error {
	return rdb.Del(ctx, "nick:"+nick).Err()
}
