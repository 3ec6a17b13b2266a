// The predicate repeats the test.

package countonid

import (
	"errors"

	"gorm.io/gorm"
)

type Voucher struct {
	ID    uint
	Spent bool
	Cents int
}

func Spend(db *gorm.DB, id uint) (int, error) {
	var v Voucher
	if err := db.First(&v, id).Error; err != nil {
		return 0, err
	}
	if v.Spent {
		return 0, errors.New("spent")
	}
	res := db.Model(&Voucher{}).Where("id = ? AND spent = ?", id, false).Update("spent", true)
	if res.Error != nil {
		return 0, res.Error
	}
	if res.RowsAffected == 0 {
		return 0, errors.New("spent")
	}
	return v.Cents, nil
}
