// A worker pops jobs, and drops one that it cannot store.

package queue

import (
	"context"
	"database/sql"

	"github.com/redis/go-redis/v9"
)

func Submit(ctx context.Context, rdb *redis.Client, job string) error {
	return rdb.RPush(ctx, "jobs", job).Err()
}

func Work(ctx context.Context, rdb *redis.Client, db *sql.DB) error {
	for {
		job, err := rdb.LPop(ctx, "jobs").Result()
		if err != nil {
			return err
		}
		if _, err := db.Exec("INSERT INTO results (job) VALUES (?)", job); err != nil {
			return err
		}
	}
}
