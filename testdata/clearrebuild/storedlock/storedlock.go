// Readers of the key take the lock that the rebuild holds.

package storedlock

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

type Tags struct {
	RDB *redis.Client
	mu  sync.Mutex
}

func (t *Tags) Rebuild(ctx context.Context, tags []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.RDB.Del(ctx, "tags")
	for _, tag := range tags {
		t.RDB.SAdd(ctx, "tags", tag)
	}
}

func (t *Tags) Has(ctx context.Context, tag string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.RDB.SIsMember(ctx, "tags", tag).Val()
}
