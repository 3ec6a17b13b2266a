// The key is kept on success, and deleted only to let a failed event come again.

package marker

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

func Handle(ctx context.Context, rdb *redis.Client, id string, work func() error) error {
	if !rdb.SetNX(ctx, "seen:"+id, 1, time.Hour).Val() {
		return nil
	}
	if err := work(); err != nil {
		rdb.Del(ctx, "seen:"+id)
		return err
	}
	return nil
}
