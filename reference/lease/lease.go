// Package lease is a distributed lock on Redis that only its holder can release.
package lease

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	retryEvery    = 10 * time.Millisecond
	unlockTimeout = 5 * time.Second
)

var unlock = redis.NewScript(`-- unlock if still mine
if redis.call('GET', KEYS[1]) == ARGV[1] then
	return redis.call('DEL', KEYS[1])
end
return 0`)

// Locker hands out leases of one length.
type Locker struct {
	rdb *redis.Client
	ttl time.Duration
}

// New returns a Locker whose leases last ttl.
func New(rdb *redis.Client, ttl time.Duration) *Locker {
	return &Locker{rdb: rdb, ttl: ttl}
}

// With waits for the lock on key, runs work and releases the lock.
// The context that work gets ends when the lease does.
func (l *Locker) With(ctx context.Context, key string, work func(context.Context) error) error {
	token := rand.Text()
	expiry, err := l.acquire(ctx, key, token)
	if err != nil {
		return fmt.Errorf("lock %s: %w", key, err)
	}
	defer l.release(ctx, key, token)

	leased, cancel := context.WithDeadline(ctx, expiry)
	defer cancel()
	return work(leased)
}

func (l *Locker) acquire(ctx context.Context, key, token string) (time.Time, error) {
	for {
		// Measured before the request, so that it never outlasts the server's expiry.
		expiry := time.Now().Add(l.ttl)
		obtained, err := l.rdb.SetNX(ctx, key, token, l.ttl).Result()
		if err != nil {
			return time.Time{}, err
		}
		if obtained {
			return expiry, nil
		}
		select {
		case <-ctx.Done():
			return time.Time{}, ctx.Err()
		case <-time.After(retryEvery):
		}
	}
}

// release only logs a failure: the work's outcome stands, and the lease runs out by itself.
func (l *Locker) release(ctx context.Context, key, token string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), unlockTimeout)
	defer cancel()
	if err := unlock.Run(ctx, l.rdb, []string{key}, token).Err(); err != nil {
		slog.WarnContext(ctx, "lock left to expire", "key", key, "error", err)
	}
}
