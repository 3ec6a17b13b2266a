// The save uses up the link by which the member was found.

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
	m.Link = ""
	return db.Save(&m).Error // want "used twice"
}
