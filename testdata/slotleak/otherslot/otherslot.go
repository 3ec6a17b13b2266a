// The second move is of another field, or another row.

package otherslot

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

func Buy(ctx context.Context, rdb *redis.Client, pay func() error) error {
	if rdb.HIncrBy(ctx, "sale", "left", -1).Val() < 0 {
		rdb.HIncrBy(ctx, "sale", "left", 1)
		return errors.New("sold out")
	}
	if err := pay(); err != nil {
		rdb.HIncrBy(ctx, "sale", "left", 1)
		rdb.HIncrBy(ctx, "sale", "failed", 1)
		return err
	}
	return nil
}

func Transfer(db *gorm.DB, from, to, cents int, notify func() error) error {
	err := db.Transaction(func(tx *gorm.DB) error {
		res := tx.Exec("UPDATE wallets SET cents = cents - ? WHERE id = ? AND cents >= ?", cents, from, cents)
		if res.Error != nil || res.RowsAffected == 0 {
			return errors.New("too little")
		}
		return tx.Exec("UPDATE wallets SET cents = cents + ? WHERE id = ?", cents, to).Error
	})
	if err != nil {
		return err
	}
	return notify()
}
