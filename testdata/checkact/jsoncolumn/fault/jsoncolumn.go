// A list in one column is read, extended and written back.

package jsoncolumn

import (
	"encoding/json"

	"gorm.io/gorm"
)

type Album struct {
	ID   uint
	Tags string
}

func Tag(db *gorm.DB, id uint, tag string) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var a Album
		if err := tx.Take(&a, id).Error; err != nil {
			return err
		}
		var tags []string
		if err := json.Unmarshal([]byte(a.Tags), &tags); err != nil {
			return err
		}
		text, err := json.Marshal(append(tags, tag))
		if err != nil {
			return err
		}
		return tx.Model(&a).Update("tags", string(text)).Error // want "lost update"
	})
}
