package redis8

import (
	"context"
	"errors"
	"time"

	"github.com/go-redis/redis/v8"
)

var errRefused = errors.New("refused")

func Visit(ctx context.Context, rdb redis.Cmdable, page string) error {
	n, err := rdb.Get(ctx, "visits:"+page).Int64()
	if err != nil && err != redis.Nil {
		return err
	}
	return rdb.SetEX(ctx, "visits:"+page, n+1, time.Hour).Err() // want `checkact: .*lost update`
}

func Redeem(ctx context.Context, rdb *redis.Client, code string) (string, error) {
	user, err := rdb.Get(ctx, "code:"+code).Result()
	if err != nil {
		return "", err
	}
	rdb.Del(ctx, "code:"+code) // want `checkact: .*used twice`
	return user, nil
}

func RedeemOnce(ctx context.Context, rdb *redis.Client, code string) (string, error) {
	user, err := rdb.Get(ctx, "code:"+code).Result()
	if err != nil || rdb.Del(ctx, "code:"+code).Val() == 0 {
		return "", errRefused
	}
	return user, nil
}
