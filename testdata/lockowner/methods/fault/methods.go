// Lock and Unlock are separate methods, and the script deletes without comparing.

package methods

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

type Mutex struct {
	rdb   *redis.Client
	key   string
	token string
}

func New(rdb *redis.Client, key string) *Mutex { return &Mutex{rdb, key, rand.Text()} }

func (m *Mutex) Lock(ctx context.Context) (bool, error) {
	return m.rdb.SetNX(ctx, m.key, m.token, time.Minute).Result()
}

func (m *Mutex) Unlock(ctx context.Context) error {
	return m.rdb.Eval(ctx, `return redis.call("DEL", KEYS[1])`, []string{m.key}).Err() // want `cannot tell its owner.*\(duplicate\)`
}
