// The insert cannot falsify the test that the parent is there.

package parentexists

import (
	"errors"

	"gorm.io/gorm"
)

type Remark struct {
	ID       uint
	ParentID uint
	Text     string
}

func Reply(db *gorm.DB, parent uint, text string) error {
	var n int64
	if err := db.Model(&Remark{}).Where("id = ?", parent).Count(&n).Error; err != nil {
		return err
	}
	if n == 0 {
		return errors.New("no such remark")
	}
	return db.Create(&Remark{ParentID: parent, Text: text}).Error
}
