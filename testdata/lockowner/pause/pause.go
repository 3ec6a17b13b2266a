// Winner and loser both make a call that cannot fail, and only the winner works.

package pause

import (
	"context"
	"crypto/rand"
	"errors"
	"os/signal"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Sweep(ctx context.Context, rdb *redis.Client, work func() error) error {
	token := rand.Text()
	won := rdb.SetNX(ctx, "sweep", token, time.Minute).Val()
	signal.Reset()
	if !won {
		return errors.New("busy")
	}
	defer free.Run(ctx, rdb, []string{"sweep"}, token)
	return work()
}
