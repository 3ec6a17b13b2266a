// The move follows one the other way, and so gives back what that one took.

package giveback

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Peek(ctx context.Context, rdb *redis.Client) error {
	rdb.Decr(ctx, "free")
	if rdb.Incr(ctx, "free").Val() > 100 {
		return errors.New("more are free than there are")
	}
	return os.WriteFile("peeked", nil, 0o600)
}
