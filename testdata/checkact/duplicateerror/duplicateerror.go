// No schema is in sight, but the code expects the key's error.

package duplicateerror

import (
	"errors"

	"gorm.io/gorm"
)

type Login struct {
	ID   uint
	Name string
}

var ErrTaken = errors.New("taken")

func Register(db *gorm.DB, name string) error {
	if db.Where(&Login{Name: name}).Limit(1).Find(&Login{}).RowsAffected > 0 {
		return ErrTaken
	}
	err := db.Create(&Login{Name: name}).Error
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return ErrTaken
	}
	return err
}
