// Package tagged has a hook that only another build sees.
package tagged

import "gorm.io/gorm"

type Page struct {
	ID           uint
	Text, Editor string
}

func Edit(db *gorm.DB) error {
	var p Page
	if err := db.First(&p).Error; err != nil {
		return err
	}
	p.Text = "new"
	return db.Save(&p).Error // refuse: named-columns editor
}
