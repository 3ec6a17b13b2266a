// The token is random.

package constanttoken

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Digest(ctx context.Context, rdb *redis.Client, ttl time.Duration, work func() error) error {
	token := rand.Text()
	if !rdb.SetNX(ctx, "digest", token, ttl).Val() {
		return nil
	}
	defer free.Run(ctx, rdb, []string{"digest"}, token)
	return work()
}
