// What a goroutine adds afterwards is its own work, and no refill.

package laterjob

import (
	"context"

	"github.com/redis/go-redis/v9"
)

type Tags struct {
	RDB *redis.Client
}

func (t *Tags) Rebuild(ctx context.Context, tags []string) {
	t.RDB.Del(ctx, "tags")
	go func() {
		for _, tag := range tags {
			t.RDB.SAdd(ctx, "tags", tag)
		}
	}()
}

func (t *Tags) Has(ctx context.Context, tag string) bool {
	return t.RDB.SIsMember(ctx, "tags", tag).Val()
}
