// Keys are known by their patterns.

package keys

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

func Visit(ctx context.Context, rdb *redis.Client, user string) {
	if rdb.SetNX(ctx, "seen:"+user, 1, time.Hour).Val() {
		rdb.Incr(ctx, fmt.Sprintf("visits:%s:total", user))
	}
}
