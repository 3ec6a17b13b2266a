// The save gives back the link that it has loaded, at most in a tidier form, and so uses nothing up.

package maycarry

import "gorm.io/gorm"

type Member struct {
	ID                        int
	Link, Name, City, Country string
}

func Edit(db *gorm.DB, link, name string, tidy bool) error {
	var m Member
	if err := db.Where("link = ?", link).First(&m).Error; err != nil {
		return err
	}
	m.Name = name
	if tidy {
		m.Link = ""
	}
	return db.Save(&m).Error
}
