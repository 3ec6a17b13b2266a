// A hit returns the value, and a miss stores one that is computed elsewhere.

package cacheaside

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Page(ctx context.Context, rdb *redis.Client, slug string, render func(string) string) (string, error) {
	html, err := rdb.Get(ctx, "page:"+slug).Result()
	if !errors.Is(err, redis.Nil) {
		return html, err
	}
	html = render(slug)
	return html, rdb.Set(ctx, "page:"+slug, html, time.Hour).Err()
}

func Touch(ctx context.Context, rdb *redis.Client, id string) bool {
	if rdb.Exists(ctx, "visit:"+id).Val() == 0 {
		return false
	}
	rdb.Expire(ctx, "visit:"+id, time.Hour)
	return true
}
