// A script empties and fills the key in one step.

package inscript

import (
	"context"

	"github.com/redis/go-redis/v9"
)

var swap = redis.NewScript(`redis.call("DEL", KEYS[1]) redis.call("SADD", KEYS[1], unpack(ARGV))`)

type Tags struct {
	RDB *redis.Client
}

func (t *Tags) Rebuild(ctx context.Context, tags []string) {
	swap.Run(ctx, t.RDB, []string{"tags"}, tags)
}

func (t *Tags) Has(ctx context.Context, tag string) bool {
	return t.RDB.SIsMember(ctx, "tags", tag).Val()
}
