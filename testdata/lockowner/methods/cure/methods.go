// It compares.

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
	return m.rdb.Eval(ctx, `return redis.call("GET", KEYS[1]) == ARGV[1] and redis.call("DEL", KEYS[1]) or 0`, []string{m.key}, m.token).Err()
}
