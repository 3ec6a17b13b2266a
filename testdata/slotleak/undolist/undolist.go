// What gives the slot back is kept in a list, which an iterator walks.

package undolist

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/redis/go-redis/v9"
)

func Rent(ctx context.Context, rdb *redis.Client, url string) (err error) {
	var undo []func()
	defer func() {
		if err != nil {
			for _, step := range slices.Backward(undo) {
				step()
			}
		}
	}()
	left := rdb.Decr(ctx, "kayaks").Val()
	undo = append(undo, func() { rdb.Incr(ctx, "kayaks") })
	if left < 0 {
		return errors.New("none left")
	}
	_, err = http.Post(url, "", nil)
	return err
}
