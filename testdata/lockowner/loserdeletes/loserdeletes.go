// Only one who has lost the claim deletes the key, as when a second click undoes the first.

package loserdeletes

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

func Toggle(ctx context.Context, rdb *redis.Client, user string) {
	if !rdb.SetNX(ctx, "muted:"+user, 1, time.Hour).Val() {
		rdb.Del(ctx, "muted:"+user)
	}
}
