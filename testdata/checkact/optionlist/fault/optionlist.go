// The check's filter comes from options, each of which the request may leave out.

package optionlist

import (
	"errors"

	"gorm.io/gorm"
)

type Runtime struct {
	ID   uint
	Name string
	Kind string
}

type option func(*gorm.DB) *gorm.DB

func by(column, value string) option {
	return func(db *gorm.DB) *gorm.DB { return db.Where(column+" = ?", value) }
}

func exists(db *gorm.DB, options ...option) bool {
	for _, apply := range options {
		db = apply(db)
	}
	return db.First(new(Runtime)).Error == nil
}

func Create(db *gorm.DB, name, kind string) error {
	var options []option
	if name != "" {
		options = append(options, by("name", name))
	}
	if kind != "" {
		options = append(options, by("kind", kind))
	}
	if exists(db, options...) {
		return errors.New("taken")
	}
	return db.Create(&Runtime{Name: name, Kind: kind}).Error // want "by name and kind .*duplicate"
}
