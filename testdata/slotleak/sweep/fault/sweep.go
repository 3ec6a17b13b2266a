// A full night is put back, and the earlier nights are not.

package sweep

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Hold(ctx context.Context, rdb *redis.Client, nights []string) error {
	for _, night := range nights {
		if rdb.Decr(ctx, "pitches:"+night).Val() < 0 {
			rdb.Incr(ctx, "pitches:"+night)
			return errors.New("full") // want `without giving back .*\(orphan\)`
		}
	}
	return nil
}
