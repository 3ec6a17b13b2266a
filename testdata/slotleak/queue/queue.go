// The list is a queue: a worker drops a job that it cannot store, and a job that is queued or moved is not lost.

package queue

import (
	"context"
	"database/sql"
	"errors"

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

func Offer(ctx context.Context, rdb *redis.Client, db *sql.DB, job string) error {
	if rdb.LLen(ctx, "jobs").Val() >= 10 {
		return errors.New("busy")
	}
	rdb.RPush(ctx, "jobs", job)
	_, err := db.Exec("INSERT INTO offers (job) VALUES (?)", job)
	return err
}

func Step(ctx context.Context, rdb *redis.Client, db *sql.DB) error {
	job, err := rdb.RPopLPush(ctx, "jobs", "started").Result()
	if err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO results (job) VALUES (?)", job)
	return err
}
