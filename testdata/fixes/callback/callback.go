// Package callback has gorm set a column in every update.
package callback

import "gorm.io/gorm"

type Page struct {
	ID           uint
	Text, Editor string
}

func Audit(db *gorm.DB) error {
	return db.Callback().Update().Before("gorm:update").Register("editor", func(tx *gorm.DB) { tx.Statement.SetColumn("editor", "me") })
}

func Edit(db *gorm.DB) error {
	var p Page
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.Text = "new"
	return db.Save(&p).Error // refuse: named-columns editor
}
