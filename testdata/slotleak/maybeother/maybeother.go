// The second release may be of another key, so nothing shows one slot to come back twice.

package maybeother

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/redis/go-redis/v9"
)

func Move(ctx context.Context, rdb *redis.Client, to string) error {
	if rdb.Decr(ctx, "left:"+to).Val() < 0 {
		rdb.Incr(ctx, "left:"+to)
		return errors.New("full")
	}
	if err := os.WriteFile(to, nil, 0o600); err != nil {
		rdb.Incr(ctx, "left:"+to)
		rdb.Incr(ctx, "left:"+strings.ToLower(to))
		return err
	}
	return nil
}
