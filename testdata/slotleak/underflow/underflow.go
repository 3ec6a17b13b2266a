// Leave gives back what Join has added, and complains if there is nothing. Sell takes from a stock.

package underflow

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

func Join(ctx context.Context, rdb *redis.Client) { rdb.Incr(ctx, "guests") }

func Leave(ctx context.Context, rdb *redis.Client) error {
	if rdb.Decr(ctx, "guests").Val() < 0 {
		return errors.New("left twice")
	}
	return nil
}

func Stock(ctx context.Context, rdb *redis.Client, n int) { rdb.Set(ctx, "tickets", n, 0) }

func Refund(ctx context.Context, rdb *redis.Client) { rdb.Incr(ctx, "tickets") }

func Sell(ctx context.Context, rdb *redis.Client) error {
	if rdb.Decr(ctx, "tickets").Val() < 0 {
		return errors.New("sold out") // want "without giving back"
	}
	return nil
}
