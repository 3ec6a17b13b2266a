// A home-made Redis lock is freed before the commit.

package setnx

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

var free = redis.NewScript(`if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`)

func lock(ctx context.Context, rdb *redis.Client, key string) (func(), error) {
	token := rand.Text()
	ok, err := rdb.SetNX(ctx, key, token, time.Minute).Result()
	if err != nil {
		return nil, err
	}
	if !ok {
		return nil, errors.New("busy")
	}
	return func() { free.Run(ctx, rdb, []string{key}, token) }, nil
}

type Fund struct {
	ID    uint
	Cents int
}

func Withdraw(ctx context.Context, db *gorm.DB, rdb *redis.Client, id uint, cents int) error {
	return db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		unlock, err := lock(ctx, rdb, fmt.Sprintf("fund:%d", id)) // want "txlock.*limit exceeded"
		if err != nil {
			return err
		}
		defer unlock()
		var f Fund
		if err := tx.First(&f, id).Error; err != nil {
			return err
		}
		if f.Cents < cents {
			return errors.New("too little")
		}
		return tx.Model(&f).Update("cents", f.Cents-cents).Error
	})
}
