// The take and the release each ask whether there is a store.

package helper

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

type Lobby struct {
	rdb     *redis.Client
	enabled func() bool
}

func (l *Lobby) enter(ctx context.Context) bool {
	if !l.enabled() {
		return true
	}
	if l.rdb.Incr(ctx, "inside").Val() > 8 {
		l.rdb.Decr(ctx, "inside")
		return false
	}
	return true
}

func (l *Lobby) leave(ctx context.Context) {
	if l.enabled() {
		l.rdb.Decr(ctx, "inside")
	}
}

func (l *Lobby) Visit(ctx context.Context, work func() error) error {
	if !l.enter(ctx) {
		return errors.New("full")
	}
	defer l.leave(ctx)
	return work()
}
