// Nothing is known of the key, so what other code does with keys says nothing of it.

package anykey

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Spend(ctx context.Context, rdb *redis.Client, key string) error {
	if rdb.Decr(ctx, key).Val() < 0 {
		return errors.New("none left")
	}
	return os.WriteFile("spent", nil, 0o600)
}

func Count(ctx context.Context, rdb *redis.Client, key string) { rdb.Incr(ctx, key) }
