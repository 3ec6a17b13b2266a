// A lost SetNX has no error, so the work goes on.

package dropped

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Compact(ctx context.Context, rdb *redis.Client, work func() error) error {
	token := rand.Text()
	if err := rdb.SetNX(ctx, "compacting", token, time.Minute).Err(); err != nil { // want `is held by another.*\(duplicate\)`
		return err
	}
	defer free.Run(ctx, rdb, []string{"compacting"}, token)
	return work()
}
