// The lock is the only guard, and is skipped while Redis is down.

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
	if !mayTry(ctx, rdb, token) { // want `could not be asked for.*\(duplicate\)`
		return errors.New("busy")
	}
	defer free.Run(ctx, rdb, []string{"renting"}, token)
	res := db.Exec("UPDATE lockers SET rented = true WHERE id = ?", locker)
	if res.Error != nil || res.RowsAffected == 0 {
		return errors.New("taken")
	}
	return open()
}
