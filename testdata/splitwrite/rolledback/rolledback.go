package rolledback

import (
	"log"

	"gorm.io/gorm"
)

type Page struct{ ID uint }

type Link struct{ ID, PageID uint }

type Site struct{ db *gorm.DB }

// No error is returned, but the rollback shows that the page cannot do without its link.
func (s *Site) Publish() {
	var p Page
	tx := s.db.Begin()
	tx.Create(&p)
	if err := s.db.Create(&Link{PageID: p.ID}).Error; err != nil { // want "splitwrite: .*outer handle"
		tx.Rollback()
		log.Print(err)
	}
	tx.Commit()
}
