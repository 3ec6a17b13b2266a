// No path ever changes the columns that are carried over.

package immutablerest

import "gorm.io/gorm"

type Upload struct {
	ID      uint
	Path    string
	Scanned bool
}

func Accept(db *gorm.DB, path string) error {
	u := Upload{Path: path}
	if err := db.Create(&u).Error; err != nil {
		return err
	}
	go scan(db, u.ID)
	return nil
}

func scan(db *gorm.DB, id uint) {
	var u Upload
	if db.First(&u, id).Error != nil {
		return
	}
	u.Scanned = true
	db.Save(&u)
}
