// The entry is dropped, and then fetched in the usual way, which fills it. A miss is never taken for the truth.

package warmup

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Title(ctx context.Context, rdb *redis.Client, id string, load func() string) string {
	if title, err := rdb.Get(ctx, "title:"+id).Result(); err == nil {
		return title
	}
	title := load()
	rdb.Set(ctx, "title:"+id, title, 0)
	return title
}

func Peek(ctx context.Context, rdb *redis.Client, id string, load func() string) string {
	if title, err := rdb.Get(ctx, "title:"+id).Result(); err == nil {
		return title
	}
	return load()
}

func Refresh(ctx context.Context, rdb *redis.Client, id string, load func() string) {
	rdb.Del(ctx, "title:"+id)
	Title(ctx, rdb, id, load)
}
