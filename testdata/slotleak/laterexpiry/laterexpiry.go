// The key is given an expiry afterwards, so it is no stock that is gone for good.

package laterexpiry

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func Vote(ctx context.Context, rdb *redis.Client, db *sql.DB, user string) error {
	if !rdb.SetNX(ctx, "voted:"+user, 1, 0).Val() {
		return errors.New("too soon")
	}
	rdb.Expire(ctx, "voted:"+user, time.Minute)
	_, err := db.Exec("INSERT INTO votes (name) VALUES ($1)", user)
	return err
}
