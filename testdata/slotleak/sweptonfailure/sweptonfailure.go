// A loop gives back all that was taken so far.

package sweptonfailure

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Book(ctx context.Context, rdb *redis.Client, nights []string) error {
	var taken []string
	undo := func() {
		for _, night := range taken {
			rdb.Incr(ctx, "left:"+night)
		}
	}
	for _, night := range nights {
		taken = append(taken, night)
		if rdb.Decr(ctx, "left:"+night).Val() < 0 {
			undo()
			return errors.New("full")
		}
	}
	if err := os.WriteFile("booking", nil, 0o600); err != nil {
		undo()
		return err
	}
	return nil
}
