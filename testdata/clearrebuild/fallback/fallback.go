// The reader asks the source when the copy has nothing.

package fallback

import (
	"context"
	"database/sql"

	"github.com/redis/go-redis/v9"
)

func Rebuild(ctx context.Context, db *sql.DB, rdb *redis.Client) error {
	rows, err := db.Query("SELECT code, rate FROM rates")
	if err != nil {
		return err
	}
	defer rows.Close()
	rdb.Del(ctx, "rates")
	for rows.Next() {
		var code, rate string
		rows.Scan(&code, &rate)
		rdb.HSet(ctx, "rates", code, rate)
	}
	return rows.Err()
}

func Rate(ctx context.Context, db *sql.DB, rdb *redis.Client, code string) (string, error) {
	rate, err := rdb.HGet(ctx, "rates", code).Result()
	if err != nil {
		err = db.QueryRow("SELECT rate FROM rates WHERE code = $1", code).Scan(&rate)
	}
	return rate, err
}
