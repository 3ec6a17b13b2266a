// MULTI without WATCH does not tie the delete to the comparison.

package unwatched

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Sweep(ctx context.Context, rdb *redis.Client, work func() error) error {
	token := rand.Text()
	if !rdb.SetNX(ctx, "sweep", token, time.Minute).Val() {
		return errors.New("busy")
	}
	err := work()
	if rdb.Get(ctx, "sweep").Val() == token {
		pipe := rdb.TxPipeline()
		pipe.Del(ctx, "sweep") // want `cannot tell its owner.*\(duplicate\)`
		pipe.Exec(ctx)
	}
	return err
}
