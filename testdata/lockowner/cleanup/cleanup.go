// What a deferred call and a counter in memory do for winner and loser alike is not the work.

package cleanup

import (
	"context"
	"crypto/rand"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

var release = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end`)

var attempts atomic.Int64

func run(ctx context.Context, rdb *redis.Client, token string) bool {
	defer rdb.Incr(ctx, "attempts")
	won := rdb.SetNX(ctx, "lock", token, time.Minute).Val()
	attempts.Add(1)
	return won
}

func Run(ctx context.Context, rdb *redis.Client) {
	token := rand.Text()
	if run(ctx, rdb, token) {
		rdb.Incr(ctx, "runs")
		release.Run(ctx, rdb, []string{"lock"}, token)
	}
}
