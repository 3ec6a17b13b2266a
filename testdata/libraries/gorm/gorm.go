package gorm

import (
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

var errRefused = errors.New("refused")

type Page struct {
	gorm.Model
	Slug  string `gorm:"uniqueIndex"`
	Title string
	Views int
	Notes []Note
}

type Note struct {
	ID, PageID uint
}

func View(db *gorm.DB, id uint) error {
	return db.Model(&Page{}).Where("id = ?", id).UpdateColumn("views", gorm.Expr("views + ?", 1)).Error
}

func Retitle(db *gorm.DB, id uint, title string) error {
	var page Page
	if err := db.First(&page, id).Error; err != nil {
		return err
	}
	page.Title = title
	return db.Save(&page).Error // want `fullupdate: .*pages.views.*lost update`
}

func RetitleNonZero(db *gorm.DB, id uint, title string) error {
	var page Page
	if err := db.Take(&page, "id = ?", id).Error; err != nil {
		return err
	}
	page.Title = title
	return db.Updates(&page).Error // want `fullupdate: .*pages.views.*lost update`
}

func RetitleSelected(db *gorm.DB, id uint, title string) error {
	var page Page
	if err := db.First(&page, id).Error; err != nil {
		return err
	}
	page.Title = title
	if err := db.Omit("Views").Save(&page).Error; err != nil {
		return err
	}
	return db.Select("Title").Updates(&page).Error
}

func RetitleLocked(db *gorm.DB, id uint, title string) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var page Page
		if err := tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).First(&page, id).Error; err != nil {
			return err
		}
		page.Title = title
		return tx.Save(&page).Error
	})
}

// Version 2 ignores this option.
func RetitleWithOption(db *gorm.DB, id uint, title string) error {
	tx := db.Begin()
	defer tx.Rollback()
	var page Page
	if err := tx.Set("gorm:query_option", "FOR UPDATE").First(&page, id).Error; err != nil {
		return err
	}
	page.Title = title
	tx.Save(&page) // want `fullupdate: .*lost update`
	return tx.Commit().Error
}

func ByTitle(db *gorm.DB, title string) (page Page, err error) {
	err = db.Where(Page{Title: title}).FirstOrCreate(&page).Error // want `checkact: .*duplicate.*unique key.*title`
	return page, err
}

func BySlug(db *gorm.DB, slug string) (page Page, err error) {
	err = db.FirstOrCreate(&page, map[string]any{"slug": slug}).Error
	return page, err
}

func titled(title string) func(*gorm.DB) *gorm.DB {
	return func(db *gorm.DB) *gorm.DB { return db.Where(clause.Eq{Column: "title", Value: title}) }
}

func Create(db *gorm.DB, title, slug string) error {
	if db.Scopes(titled(title)).Limit(1).Find(&Page{}).RowsAffected > 0 {
		return errRefused
	}
	return db.Create(&Page{Title: title, Slug: slug}).Error // want `checkact: .*duplicate.*unique key.*title`
}

// The count is of notes, which a new page does not change.
func Continue(db *gorm.DB, page *Page) error {
	if db.Model(page).Association("Notes").Count() >= 5 {
		return errRefused
	}
	return db.Create(&Page{Title: page.Title}).Error
}
