// One row is replaced, and a counter starts again from zero.

package onerow

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

type Grant struct {
	ID, UserID uint
	Name       string
}

func May(db *gorm.DB, user uint, name string) bool {
	var n int64
	db.Model(&Grant{}).Where("user_id = ? AND name = ?", user, name).Count(&n)
	return n > 0
}

func Reissue(db *gorm.DB, user uint, name string) error {
	db.Where("user_id = ?", user).Delete(&Grant{})
	return db.Create(&Grant{UserID: user, Name: name}).Error
}

func Reset(ctx context.Context, rdb *redis.Client) {
	rdb.Del(ctx, "visits")
	rdb.Set(ctx, "visits", 0, time.Hour)
}

func Visits(ctx context.Context, rdb *redis.Client) string { return rdb.Get(ctx, "visits").Val() }
