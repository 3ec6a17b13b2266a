// Every holder has the same token, so the script's comparison proves nothing.

package constanttoken

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Digest(ctx context.Context, rdb *redis.Client, ttl time.Duration, work func() error) error {
	const token = "locked"
	if !rdb.SetNX(ctx, "digest", token, ttl).Val() {
		return nil
	}
	defer free.Run(ctx, rdb, []string{"digest"}, token) // want `cannot tell its owner.*\(duplicate\)`
	return work()
}
