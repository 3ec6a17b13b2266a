// A refused guess and a wrong one both stay counted, on purpose. A refusal alone that keeps its slot is a leak.

package attempts

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Guess(ctx context.Context, rdb *redis.Client, player string, verify func() error) error {
	if rdb.Incr(ctx, "guesses:"+player).Val() > 5 {
		return errors.New("locked out")
	}
	if err := verify(); err != nil {
		return err
	}
	rdb.Decr(ctx, "guesses:"+player)
	return nil
}

func Render(ctx context.Context, rdb *redis.Client, tenant string, draw func()) error {
	if rdb.Incr(ctx, "renders:"+tenant).Val() > 5 {
		return errors.New("busy") // want "without giving back"
	}
	draw()
	rdb.Decr(ctx, "renders:"+tenant)
	return nil
}

func Print(ctx context.Context, rdb *redis.Client, tenant string, spool func() error) error {
	if rdb.Incr(ctx, "prints:"+tenant).Val() > 5 {
		return errors.New("busy") // want "without giving back"
	}
	defer rdb.Decr(ctx, "prints:"+tenant)
	return spool()
}
