// GETDEL hands the code to one of them.

package onetimecode

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
)

func Redeem(ctx context.Context, rdb redis.UniversalClient, code string) (string, error) {
	key := fmt.Sprintf("login:%s", code)
	user, err := rdb.GetDel(ctx, key).Result()
	if err != nil {
		return "", err
	}
	return user, nil
}
