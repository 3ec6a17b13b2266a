// A one-time code is spent by trying it.

package onetime

import (
	"context"
	"database/sql"

	"github.com/redis/go-redis/v9"
)

func SignIn(ctx context.Context, rdb *redis.Client, db *sql.DB, code string) error {
	user, err := rdb.GetDel(ctx, "code:"+code).Result()
	if err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO sessions (name) VALUES (?)", user)
	return err
}
