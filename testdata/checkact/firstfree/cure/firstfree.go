// A unique key refuses the second.

package firstfree

import (
	"errors"

	"gorm.io/gorm"
)

type Locker struct {
	ID     int
	Hall   int `gorm:"uniqueIndex:place"`
	Number int `gorm:"uniqueIndex:place"`
	Guest  string
}

func freeNumber(db *gorm.DB, hall int) (int, error) {
	var lockers []Locker
	if err := db.Where("hall = ?", hall).Find(&lockers).Error; err != nil {
		return 0, err
	}
	taken := map[int]bool{}
	for _, l := range lockers {
		taken[l.Number] = true
	}
	for number := 1; number <= 200; number++ {
		if !taken[number] {
			return number, nil
		}
	}
	return 0, errors.New("the hall is full")
}

func Assign(db *gorm.DB, hall int, guest string) error {
	number, err := freeNumber(db, hall)
	if err != nil {
		return err
	}
	return db.Create(&Locker{Hall: hall, Number: number, Guest: guest}).Error
}
