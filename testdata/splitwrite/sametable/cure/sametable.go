// Both rows share a transaction.

package sametable

import "gorm.io/gorm"

type Post struct {
	ID       uint
	ParentID uint
	Text     string
}

func Start(db *gorm.DB, title, text string) error {
	return db.Transaction(func(tx *gorm.DB) error {
		thread := Post{Text: title}
		if err := tx.Create(&thread).Error; err != nil {
			return err
		}
		return tx.Create(&Post{ParentID: thread.ID, Text: text}).Error
	})
}
