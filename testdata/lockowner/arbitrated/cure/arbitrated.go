// A conditional update or a row lock picks the winner, so the lock only sheds load.

package arbitrated

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func mayTry(ctx context.Context, rdb *redis.Client, token string) bool {
	won, err := rdb.SetNX(ctx, "renting", token, time.Minute).Result()
	return won || err != nil
}

func Rent(ctx context.Context, rdb *redis.Client, db *gorm.DB, locker int, open func() error) error {
	token := rand.Text()
	if !mayTry(ctx, rdb, token) {
		return errors.New("busy")
	}
	defer free.Run(ctx, rdb, []string{"renting"}, token)
	res := db.Exec("UPDATE lockers SET rented = true WHERE id = ? AND rented = false", locker)
	if res.Error != nil || res.RowsAffected == 0 {
		return errors.New("taken")
	}
	return open()
}

func Extend(ctx context.Context, rdb *redis.Client, db *gorm.DB, locker int) error {
	token := rand.Text()
	if !mayTry(ctx, rdb, token) {
		return errors.New("busy")
	}
	defer free.Run(ctx, rdb, []string{"renting"}, token)
	return db.Transaction(func(tx *gorm.DB) error {
		var days int
		if err := tx.Raw("SELECT days FROM lockers WHERE id = ? FOR UPDATE", locker).Scan(&days).Error; err != nil {
			return err
		}
		return tx.Exec("UPDATE lockers SET days = ? WHERE id = ?", days+1, locker).Error
	})
}
