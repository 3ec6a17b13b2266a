// A thread and its first reply are rows of one table.

package sametable

import "gorm.io/gorm"

type Post struct {
	ID       uint
	ParentID uint
	Text     string
}

func Start(db *gorm.DB, title, text string) error {
	thread := Post{Text: title}
	if err := db.Create(&thread).Error; err != nil {
		return err
	}
	return db.Create(&Post{ParentID: thread.ID, Text: text}).Error // want `the new row stays without it \(orphan\)`
}
