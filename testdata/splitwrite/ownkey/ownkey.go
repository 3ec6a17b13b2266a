package ownkey

import (
	"fmt"

	"gorm.io/gorm"
)

type Folder struct {
	ID   uint
	Path string
	Seen bool
}

type Tree struct{ db *gorm.DB }

func (t *Tree) Add(parent string) error {
	var f Folder
	if err := t.db.Create(&f).Error; err != nil {
		return err
	}
	return t.db.Model(&f).Update("path", fmt.Sprint(parent, "/", f.ID)).Error // want "splitwrite: .*stays unfinished"
}

func (t *Tree) Import(id uint) error {
	var f Folder
	if id != 0 {
		f.ID = id
	}
	if err := t.db.Create(&f).Error; err != nil {
		return err
	}
	return t.db.Model(&f).Update("path", fmt.Sprint("/", f.ID)).Error // want "splitwrite: .*stays unfinished"
}

func (t *Tree) AddInTx(parent string) error {
	return t.db.Transaction(func(tx *gorm.DB) error {
		var f Folder
		if err := tx.Create(&f).Error; err != nil {
			return err
		}
		return tx.Model(&f).Update("path", fmt.Sprint(parent, "/", f.ID)).Error
	})
}

// The row was whole without this.
func (t *Tree) AddSeen() error {
	var f Folder
	if err := t.db.Create(&f).Error; err != nil {
		return err
	}
	return t.db.Model(&f).Update("seen", true).Error
}
