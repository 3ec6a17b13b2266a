// Two requests read the code before either deletes it.

package onetimecode

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
)

func Redeem(ctx context.Context, rdb redis.UniversalClient, code string) (string, error) {
	key := fmt.Sprintf("login:%s", code)
	user, err := rdb.Get(ctx, key).Result()
	if err != nil {
		return "", err
	}
	rdb.Del(ctx, key) // want "used twice"
	return user, nil
}
