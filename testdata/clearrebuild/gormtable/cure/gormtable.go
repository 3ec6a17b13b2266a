// One transaction spans both.

package gormtable

import "gorm.io/gorm"

type Holiday struct {
	ID  uint
	Day string
}

func Import(db *gorm.DB, days []Holiday) error {
	return db.Transaction(func(tx *gorm.DB) error { return replace(tx, days) })
}

func replace(db *gorm.DB, days []Holiday) error {
	if err := db.Where("1 = 1").Delete(&Holiday{}).Error; err != nil {
		return err
	}
	return db.Create(&days).Error
}

func Closed(db *gorm.DB, day string) (bool, error) {
	var n int64
	err := db.Model(&Holiday{}).Where("day = ?", day).Count(&n).Error
	return n > 0, err
}
