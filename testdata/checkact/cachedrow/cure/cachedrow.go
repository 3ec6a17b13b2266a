// The key is given what the table holds, which a rival would give it too.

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
	var motto string
	if err := db.QueryRow("SELECT text FROM mottos WHERE club = ?", id).Scan(&motto); err != nil {
		return err
	}
	return rdb.Set(ctx, "motto:"+id, motto, time.Hour).Err()
}
