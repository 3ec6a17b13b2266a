// The loop asks for one slot until it gets it.

package retry

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Enter(ctx context.Context, rdb *redis.Client, tries int) error {
	for range tries {
		n, err := rdb.Incr(ctx, "inside").Result()
		if err != nil {
			return err
		}
		if n <= 8 {
			return nil
		}
		rdb.Decr(ctx, "inside")
		time.Sleep(time.Second)
	}
	return errors.New("full")
}

var take = redis.NewScript(`if tonumber(redis.call("GET", KEYS[1])) <= 0 then return 0 end redis.call("DECR", KEYS[1]) return 1`)

func seated(ctx context.Context, rdb *redis.Client) bool {
	got, _ := take.Run(ctx, rdb, []string{"seats"}).Int()
	return got == 1
}

func Sit(ctx context.Context, rdb *redis.Client, work func() error) error {
	if !seated(ctx, rdb) && !seated(ctx, rdb) {
		return errors.New("full")
	}
	defer rdb.Incr(ctx, "seats")
	return work()
}
