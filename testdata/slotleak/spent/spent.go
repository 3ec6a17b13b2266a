// By the time of the last failure the slot has been put to use.

package spent

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

func Book(ctx context.Context, rdb *redis.Client, db *sql.DB, confirm func() error) error {
	if rdb.Decr(ctx, "places").Val() < 0 {
		rdb.Incr(ctx, "places")
		return errors.New("full")
	}
	if _, err := db.Exec("INSERT INTO bookings DEFAULT VALUES"); err != nil {
		rdb.Incr(ctx, "places")
		return err
	}
	return confirm()
}

func Charge(ctx context.Context, rdb *redis.Client, id string, charge, record func() error) error {
	if !rdb.SetNX(ctx, "charged:"+id, 1, time.Hour).Val() {
		return nil
	}
	if err := charge(); err != nil {
		rdb.Del(ctx, "charged:"+id)
		return err
	}
	return record()
}

type Pool struct {
	queued atomic.Int32
	jobs   chan string
}

func (p *Pool) Done() { p.queued.Add(-1) }

func (p *Pool) Submit(job string, wait func() error) error {
	if p.queued.Add(1) > 8 {
		p.queued.Add(-1)
		return errors.New("busy")
	}
	p.jobs <- job
	return wait()
}

func Grant(db *gorm.DB, user int) error {
	return db.Exec("UPDATE users SET votes = votes + 1 WHERE id = ?", user).Error
}

func Vote(db *gorm.DB, user, song int, notify func() error) error {
	err := db.Transaction(func(tx *gorm.DB) error {
		res := tx.Exec("UPDATE users SET votes = votes - 1 WHERE id = ? AND votes > 0", user)
		if res.Error != nil || res.RowsAffected == 0 {
			return errors.New("no vote left")
		}
		return tx.Exec("UPDATE songs SET score = score + 1 WHERE id = ?", song).Error
	})
	if err != nil {
		return err
	}
	return notify()
}
