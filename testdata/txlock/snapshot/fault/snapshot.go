// An earlier read fixes the snapshot before the lease is obtained.

package snapshot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bsm/redislock"
	"gorm.io/gorm"
)

type Raffle struct {
	ID  uint
	Cap int64
}

type Stub struct {
	ID       uint
	RaffleID uint
}

func Enter(ctx context.Context, db *gorm.DB, locks *redislock.Client, id uint) error {
	tx := db.Begin()
	defer tx.Rollback()
	var r Raffle
	if err := tx.First(&r, id).Error; err != nil {
		return err
	}
	lease, err := locks.Obtain(ctx, fmt.Sprint("raffle:", id), time.Minute, nil) // want "txlock.*limit exceeded"
	if err != nil {
		return err
	}
	defer lease.Release(ctx)
	var sold int64
	if err := tx.Model(&Stub{}).Where("raffle_id = ?", id).Count(&sold).Error; err != nil {
		return err
	}
	if sold >= r.Cap {
		return errors.New("sold out")
	}
	if err := tx.Create(&Stub{RaffleID: id}).Error; err != nil {
		return err
	}
	return tx.Commit().Error
}
