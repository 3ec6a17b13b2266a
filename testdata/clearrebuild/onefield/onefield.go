// One field of a hash is replaced, and no set.

package onefield

import (
	"context"

	"github.com/redis/go-redis/v9"
)

type Tags struct {
	RDB *redis.Client
}

func (t *Tags) Rebuild(ctx context.Context, tags []string) {
	t.RDB.HDel(ctx, "tags", "first")
	t.RDB.HSet(ctx, "tags", "first", tags[0])
}

func (t *Tags) Has(ctx context.Context, tag string) bool {
	return t.RDB.HGet(ctx, "tags", tag).Val() != ""
}
