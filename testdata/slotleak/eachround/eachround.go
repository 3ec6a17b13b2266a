// Each round gives its slot back before the next, so a failure leaves none of the earlier ones held.

package eachround

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Render(ctx context.Context, rdb *redis.Client, names []string) error {
	for _, name := range names {
		if rdb.Incr(ctx, "busy:"+name).Val() > 4 {
			rdb.Decr(ctx, "busy:"+name)
			return errors.New("busy")
		}
		err := os.WriteFile(name, nil, 0o600)
		rdb.Decr(ctx, "busy:"+name)
		if err != nil {
			return err
		}
	}
	return nil
}
