// What is given back is of another field, so the take stays owed.

package otherfield

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Upgrade(ctx context.Context, rdb *redis.Client) error {
	if rdb.HIncrBy(ctx, "seats", "first", -1).Val() < 0 {
		rdb.HIncrBy(ctx, "seats", "first", 1)
		return errors.New("full")
	}
	if err := os.WriteFile("ticket", nil, 0o600); err != nil {
		rdb.HIncrBy(ctx, "seats", "second", 1)
		return err // want "without giving back"
	}
	return nil
}
