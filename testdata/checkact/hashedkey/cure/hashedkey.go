// The key that is tested and the key that is set are digests of different names.

package hashedkey

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
)

func key(name string) string { return fmt.Sprintf("app:%x", sha256.Sum256([]byte(name))) }

func Visit(ctx context.Context, rdb *redis.Client, user, page string) error {
	if rdb.Exists(ctx, key("banned:"+user)).Val() > 0 {
		return errors.New("banned")
	}
	return rdb.Set(ctx, key("seen:"+user+":"+page), 1, 0).Err()
}
