// Save falls back to an upsert when its version predicate matches nothing.

package versionsave

import (
	"strings"
	"time"

	"gorm.io/gorm"
)

type Sheet struct {
	ID      uint
	Body    string
	Words   int
	Version int
}

func Recount(db *gorm.DB, id uint) {
	time.AfterFunc(time.Second, func() {
		for range 3 {
			var s Sheet
			if db.First(&s, id).Error != nil {
				return
			}
			old := s.Version
			s.Words, s.Version = len(strings.Fields(s.Body)), old+1
			res := db.Where("version = ?", old).Save(&s) // want "lost update"
			if res.RowsAffected == 1 {
				return
			}
		}
	})
}

func Edit(db *gorm.DB, id uint, body string) error {
	return db.Model(&Sheet{ID: id}).Updates(map[string]any{"body": body, "version": gorm.Expr("version + 1")}).Error
}
