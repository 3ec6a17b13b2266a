// No holder is in sight, but the token shows that the two halves are a lock.

package halves

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

func Enter(ctx context.Context, rdb *redis.Client, room string) (string, bool) {
	token := rand.Text()
	return token, rdb.SetNX(ctx, "room:"+room, token, time.Minute).Val()
}

func Leave(ctx context.Context, rdb *redis.Client, room string) error {
	return rdb.Del(ctx, "room:"+room).Err() // want `cannot tell its owner.*\(duplicate\)`
}
