// A saved record has the columns that were loaded, and the one that was changed.

package record

import "gorm.io/gorm"

type Lamp struct {
	ID    int
	Room  string
	Hours int
}

func Move(db *gorm.DB, id int) error {
	var lamp Lamp
	if err := db.First(&lamp, id).Error; err != nil {
		return err
	}
	lamp.Room = "hall"
	return db.Save(&lamp).Error
}
