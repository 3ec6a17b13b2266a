// A hit is as good as a miss, so the key is a cache.

package cachehit

import (
	"context"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
)

func Fetch(ctx context.Context, rdb *redis.Client, url string) (bool, error) {
	n, err := rdb.Exists(ctx, "page:"+url).Result()
	if err != nil {
		return false, err
	}
	if n > 0 {
		return false, nil
	}
	page, err := http.Get(url)
	if err != nil {
		return false, err
	}
	defer page.Body.Close()
	return true, rdb.Set(ctx, "page:"+url, page.Status, time.Hour).Err()
}
