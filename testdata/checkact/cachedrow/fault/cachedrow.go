// The key is a marker, and whoever finds none goes on.

package cachedrow

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Warm(ctx context.Context, db *sql.DB, rdb *redis.Client, id string) error {
	n, err := rdb.Exists(ctx, "motto:"+id).Result()
	if err != nil {
		return err
	}
	if n > 0 {
		return errors.New("already there")
	}
	if _, err := db.Exec("INSERT INTO mottos (club) VALUES (?)", id); err != nil {
		return err
	}
	return rdb.Set(ctx, "motto:"+id, 1, time.Hour).Err() // want `used twice`
}
