// The take and the release each ask whether there is a store, or the caller releases for any error but a refusal.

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

var errFull = errors.New("full")

func (l *Lobby) book(ctx context.Context, store func() error) error {
	if l.rdb.Decr(ctx, "places").Val() < 0 {
		l.rdb.Incr(ctx, "places")
		return errFull
	}
	return store()
}

func (l *Lobby) Book(ctx context.Context, store func() error) error {
	err := l.book(ctx, store)
	if err != nil && !errors.Is(err, errFull) {
		l.rdb.Incr(ctx, "places")
	}
	return err
}
