package broken

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// BareLock is a signup.Locker that releases whoever holds the key.
type BareLock struct {
	rdb *redis.Client
	ttl time.Duration
}

// NewBareLock returns a lock whose leases last ttl.
func NewBareLock(rdb *redis.Client, ttl time.Duration) *BareLock {
	return &BareLock{rdb: rdb, ttl: ttl}
}

// With waits for the lock on key, runs work and deletes the key.
func (l *BareLock) With(ctx context.Context, key string, work func(context.Context) error) error {
	for {
		obtained, err := l.rdb.SetNX(ctx, key, "locked", l.ttl).Result()
		if err != nil {
			return err
		}
		if obtained {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	defer l.rdb.Del(ctx, key) // fault: lockowner
	return work(ctx)
}
