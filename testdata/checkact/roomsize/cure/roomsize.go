// One script does both.

package roomsize

import (
	"context"

	"github.com/redis/go-redis/v9"
)

var enter = redis.NewScript(`if redis.call("SCARD", KEYS[1]) >= 8 then return 0 end return redis.call("SADD", KEYS[1], ARGV[1])`)

func Enter(ctx context.Context, rdb *redis.Client, room, user string) (bool, error) {
	return enter.Run(ctx, rdb, []string{"room:" + room}, user).Bool()
}
