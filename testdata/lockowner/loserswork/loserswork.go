// One who does not get the lock leaves a note, which is not what the holder does.

package loserswork

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

var release = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end`)

func Run(ctx context.Context, rdb *redis.Client, job string) {
	token := rand.Text()
	if !rdb.SetNX(ctx, "lock", token, time.Minute).Val() {
		rdb.RPush(ctx, "waiting", job)
		return
	}
	rdb.Incr(ctx, "runs")
	release.Run(ctx, rdb, []string{"lock"}, token)
}
