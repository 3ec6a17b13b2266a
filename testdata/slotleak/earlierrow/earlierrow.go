// A row that was written before the take is no use of the slot.

package earlierrow

import (
	"context"
	"database/sql"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

func Book(ctx context.Context, rdb *redis.Client, db *sql.DB, name string) error {
	if _, err := db.Exec("INSERT INTO requests (name) VALUES ($1)", name); err != nil {
		return err
	}
	if rdb.Decr(ctx, "left").Val() < 0 {
		rdb.Incr(ctx, "left")
		return errors.New("full")
	}
	return os.WriteFile(name, nil, 0o600) // want "without giving back"
}

func Cancel(ctx context.Context, rdb *redis.Client) { rdb.Incr(ctx, "left") }

func Open(ctx context.Context, rdb *redis.Client) { rdb.Set(ctx, "left", 9, 0) }
