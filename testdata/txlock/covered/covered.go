// The unlock precedes the commit, but a conditional write or a key covers the gap.

package covered

import (
	"errors"
	"sync"

	"gorm.io/gorm"
)

type Badge struct {
	ID   uint
	Code string `gorm:"uniqueIndex"`
	Left int
}

var mu sync.Mutex

func Grant(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		mu.Lock()
		defer mu.Unlock()
		var b Badge
		if err := tx.First(&b, id).Error; err != nil {
			return err
		}
		if b.Left == 0 {
			return errors.New("none left")
		}
		res := tx.Model(&Badge{}).Where(`id = ? AND "left" > 0`, id).Update("left", gorm.Expr(`"left" - 1`))
		if res.RowsAffected == 0 {
			return errors.New("none left")
		}
		return res.Error
	})
}

func Define(db *gorm.DB, code string) error {
	return db.Transaction(func(tx *gorm.DB) error {
		mu.Lock()
		defer mu.Unlock()
		var n int64
		if err := tx.Model(&Badge{}).Where("code = ?", code).Count(&n).Error; err != nil {
			return err
		}
		if n > 0 {
			return errors.New("defined")
		}
		return tx.Create(&Badge{Code: code}).Error
	})
}
