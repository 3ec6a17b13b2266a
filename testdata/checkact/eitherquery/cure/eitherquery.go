// The name has a unique key.

package eitherquery

import (
	"errors"

	"gorm.io/gorm"
)

type Label struct {
	ID   int
	Name string `gorm:"unique"`
}

func find(db *gorm.DB, id int, name string) error {
	if id > 0 {
		db = db.Where("id = ?", id)
	} else {
		db = db.Where("name = ?", name)
	}
	return db.First(new(Label)).Error
}

func Ensure(db *gorm.DB, id int, name string) error {
	if err := find(db, id, name); !errors.Is(err, gorm.ErrRecordNotFound) {
		return err
	}
	return db.Create(&Label{Name: name}).Error
}
