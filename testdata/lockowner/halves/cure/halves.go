// Holders compare their token, and the bare delete is there to break the lock. The other key is a marker.

package halves

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Enter(ctx context.Context, rdb *redis.Client, room string) (string, bool) {
	token := rand.Text()
	return token, rdb.SetNX(ctx, "room:"+room, token, time.Minute).Val()
}

func Leave(ctx context.Context, rdb *redis.Client, room, token string) error {
	return free.Run(ctx, rdb, []string{"room:" + room}, token).Err()
}

func Evict(ctx context.Context, rdb *redis.Client, room string) error {
	return rdb.Del(ctx, "room:"+room).Err()
}

func Mark(ctx context.Context, rdb *redis.Client, id string) bool {
	return rdb.SetNX(ctx, "seen:"+id, 1, time.Hour).Val()
}

func Forget(ctx context.Context, rdb *redis.Client, id string) error {
	return rdb.Del(ctx, "seen:"+id).Err()
}
