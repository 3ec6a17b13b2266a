// The marker is deleted for a failure that a repeat may get over, and stays for a bad request.

package marker

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Handle(ctx context.Context, rdb *redis.Client, id, body string, work func() error) error {
	if !rdb.SetNX(ctx, "seen:"+id, 1, time.Hour).Val() {
		return nil
	}
	if body == "" {
		return errors.New("empty")
	}
	if err := work(); err != nil {
		rdb.Del(ctx, "seen:"+id)
		return err
	}
	return nil
}
