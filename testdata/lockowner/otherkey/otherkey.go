// The field that is deleted is not the one that was claimed.

package otherkey

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Advance(ctx context.Context, rdb *redis.Client) {
	if rdb.HSetNX(ctx, "order", "shipped", 1).Val() {
		rdb.HDel(ctx, "order", "packed")
	}
}
