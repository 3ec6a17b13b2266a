// The table is emptied and refilled in separate commits.

package gormtable

import "gorm.io/gorm"

type Holiday struct {
	ID  uint
	Day string
}

func Import(db *gorm.DB, days []Holiday) error {
	return replace(db, days)
}

func replace(db *gorm.DB, days []Holiday) error {
	if err := db.Where("1 = 1").Delete(&Holiday{}).Error; err != nil { // want `is emptied here .*\(half-built value\)`
		return err
	}
	return db.Create(&days).Error
}

func Closed(db *gorm.DB, day string) (bool, error) {
	var n int64
	err := db.Model(&Holiday{}).Where("day = ?", day).Count(&n).Error
	return n > 0, err
}
