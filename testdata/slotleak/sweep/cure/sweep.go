// A loop puts back all the nights that were taken.

package sweep

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Hold(ctx context.Context, rdb *redis.Client, nights []string) error {
	for i, night := range nights {
		if rdb.Decr(ctx, "pitches:"+night).Val() < 0 {
			for _, held := range nights[:i+1] {
				rdb.Incr(ctx, "pitches:"+held)
			}
			return errors.New("full")
		}
	}
	return nil
}
