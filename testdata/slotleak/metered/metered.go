// Nothing gives a try back, and a refused one is meant to count.

package metered

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Try(ctx context.Context, rdb *redis.Client, user string) error {
	if rdb.Incr(ctx, "tries:"+user).Val() > 5 {
		return errors.New("too many")
	}
	return nil
}
