// The reader computes what it misses.

package readthrough

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Warm(ctx context.Context, rdb *redis.Client, render func() string) {
	rdb.Del(ctx, "page")
	rdb.Set(ctx, "page", render(), 0)
}

func Page(ctx context.Context, rdb *redis.Client, render func() string) string {
	page, err := rdb.Get(ctx, "page").Result()
	if err != nil {
		page = render()
		rdb.Set(ctx, "page", page, 0)
	}
	return page
}
