// Each of these meters attempts, and starts afresh when it expires or is reset.

package ratewindow

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

func store(db *sql.DB, text string) error {
	_, err := db.Exec("INSERT INTO posts (text) VALUES (?)", text)
	return err
}

func Post(ctx context.Context, rdb *redis.Client, db *sql.DB, user, text string) error {
	n := rdb.Incr(ctx, "posts:"+user).Val()
	rdb.Expire(ctx, "posts:"+user, time.Minute)
	if n > 5 {
		return errors.New("slow down")
	}
	return store(db, text)
}

func Reply(ctx context.Context, rdb *redis.Client, db *sql.DB, user, text string) error {
	if !rdb.SetNX(ctx, "pause:"+user, 1, time.Minute).Val() {
		return errors.New("slow down")
	}
	return store(db, text)
}

func Ask(db *sql.DB, user int, text string) error {
	res, err := db.Exec("UPDATE users SET asked = asked + 1 WHERE id = ? AND asked < 5", user)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("enough for today")
	}
	return store(db, text)
}

func NewDay(db *sql.DB) error {
	_, err := db.Exec("UPDATE users SET asked = 0")
	return err
}

func Search(ctx context.Context, rdb *redis.Client, db *sql.DB, since string, now redis.Z) error {
	rdb.ZRemRangeByScore(ctx, "searches", "0", since)
	if rdb.ZCard(ctx, "searches").Val() >= 10 {
		return errors.New("slow down")
	}
	rdb.ZAdd(ctx, "searches", now)
	return store(db, since)
}
