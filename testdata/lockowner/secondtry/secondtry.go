// The first attempt is lost, and the second is won.

package secondtry

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func Sweep(ctx context.Context, rdb *redis.Client, work func() error) error {
	token := rand.Text()
	if !rdb.SetNX(ctx, "sweep", token, time.Minute).Val() {
		if !rdb.SetNX(ctx, "sweep", token, time.Minute).Val() {
			return errors.New("busy")
		}
	}
	defer free.Run(ctx, rdb, []string{"sweep"}, token)
	return work()
}
