// The holders are the members of a set, and one who fails to connect stays in it.

package member

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Watch(ctx context.Context, rdb *redis.Client, device string, connect func() error) error {
	if rdb.SCard(ctx, "screens").Val() >= 4 {
		return errors.New("too many screens")
	}
	if err := rdb.SAdd(ctx, "screens", device).Err(); err != nil {
		return err
	}
	if err := connect(); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}

func Stop(ctx context.Context, rdb *redis.Client, device string) { rdb.SRem(ctx, "screens", device) }
