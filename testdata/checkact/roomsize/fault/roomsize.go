// The set is measured, then grown.

package roomsize

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Enter(ctx context.Context, rdb *redis.Client, room, user string) (bool, error) {
	if rdb.SCard(ctx, "room:"+room).Val() >= 8 {
		return false, nil
	}
	return true, rdb.SAdd(ctx, "room:"+room, user).Err() // want "limit exceeded"
}
