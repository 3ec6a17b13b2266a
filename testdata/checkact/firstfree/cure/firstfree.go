// A unique key refuses the second.

package firstfree

import (
	"errors"
	"slices"

	"gorm.io/gorm"
)

type Locker struct {
	ID     int
	Hall   int `gorm:"uniqueIndex:place"`
	Number int `gorm:"uniqueIndex:place"`
	Guest  string
}

func Assign(db *gorm.DB, hall int, guest string) (int, error) {
	var taken []int
	if err := db.Model(&Locker{}).Where("hall = ?", hall).Pluck("number", &taken).Error; err != nil {
		return 0, err
	}
	for number := 1; number <= 200; number++ {
		if !slices.Contains(taken, number) {
			return number, db.Create(&Locker{Hall: hall, Number: number, Guest: guest}).Error
		}
	}
	return 0, errors.New("the hall is full")
}
