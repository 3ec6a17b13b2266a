// The keys of a pattern are listed and deleted, and then set again.

package scanned

import (
	"context"

	"github.com/redis/go-redis/v9"
)

func Reload(ctx context.Context, rdb *redis.Client, venues map[string]string) error {
	keys, err := rdb.Keys(ctx, "venue:*").Result()
	if err != nil {
		return err
	}
	rdb.Del(ctx, keys...) // want `is emptied here .*\(half-built value\)`
	for code, name := range venues {
		rdb.Set(ctx, "venue:"+code, name, 0)
	}
	return nil
}

func Name(ctx context.Context, rdb *redis.Client, code string) (string, error) {
	return rdb.Get(ctx, "venue:"+code).Result()
}

func Route(ctx context.Context, rdb *redis.Client, routes map[string]string) {
	for it := rdb.Scan(ctx, 0, "route:*", 100).Iterator(); it.Next(ctx); {
		rdb.Del(ctx, it.Val()) // want `is emptied here .*\(half-built value\)`
	}
	for path, target := range routes {
		rdb.Set(ctx, "route:"+path, target, 0)
	}
}

func Target(ctx context.Context, rdb *redis.Client, path string) (string, error) {
	return rdb.Get(ctx, "route:"+path).Result()
}
