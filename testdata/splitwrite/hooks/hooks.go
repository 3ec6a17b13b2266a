// The transaction that gorm opens around a record with hooks holds that one write.

package hooks

import (
	"time"

	"gorm.io/gorm"
)

type Base struct{ ID, Stamp int64 }

func (b *Base) BeforeCreate(tx *gorm.DB) error {
	tx.Statement.SetColumn("stamp", time.Now().Unix())
	return nil
}

type Post struct {
	*Base
	Title string
}

type Part struct {
	*Base
	PostID int64
}

func (p *Post) create(db *gorm.DB) (*Post, error) {
	err := db.Create(&p).Error
	return p, err
}

func Publish(db *gorm.DB, title string) error {
	post, err := (&Post{Title: title}).create(db)
	if err != nil {
		return err
	}
	return db.Create(&Part{PostID: post.ID}).Error // want `the new row stays without it \(orphan\)`
}

func Extend(db *gorm.DB, post int64) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := db.Create(&Part{PostID: post}).Error; err != nil { // want `survives a rollback \(orphan\)`
			return err
		}
		return tx.Exec("UPDATE posts SET parts = parts + 1 WHERE id = ?", post).Error
	})
}

func PublishQuietly(db *gorm.DB, title string) {
	if post, err := (&Post{Title: title}).create(db); err == nil {
		_ = db.Create(&Part{PostID: post.ID}).Error // want `the new row stays without it \(orphan\)`
	}
}
