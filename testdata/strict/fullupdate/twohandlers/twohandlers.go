// Between two plain handlers the later save often wins on purpose, so only -strict reports what it undoes.

package twohandlers

import "gorm.io/gorm"

type Page struct {
	ID          int
	Title, Body string
}

func Retitle(db *gorm.DB, id int, title string) error {
	var page Page
	if err := db.First(&page, id).Error; err != nil {
		return err
	}
	page.Title = title
	return db.Save(&page).Error // want "pages.body.*lost update"
}

func Edit(db *gorm.DB, id int, body string) error {
	return db.Model(&Page{ID: id}).Update("body", body).Error
}
