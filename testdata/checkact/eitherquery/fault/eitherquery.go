// A label is looked up by its id or by its name. Two callers both miss the name, and both create it.

package eitherquery

import (
	"errors"

	"gorm.io/gorm"
)

type Label struct {
	ID   int
	Name string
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
	return db.Create(&Label{Name: name}).Error // want "duplicate"
}
