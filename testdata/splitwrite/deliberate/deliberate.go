// A logged audit row, a compensating delete, clean-ups and a write after the commit.

package deliberate

import (
	"log"
	"time"

	"gorm.io/gorm"
)

type Ticket struct{ ID uint }

type Trail struct {
	ID       uint
	TicketID uint
}

type Watcher struct {
	ID       uint
	TicketID uint
}

func Open(db *gorm.DB) error {
	var t Ticket
	if err := db.Create(&t).Error; err != nil {
		return err
	}
	if err := db.Create(&Trail{TicketID: t.ID}).Error; err != nil {
		log.Printf("no trail: %v", err)
	}
	return nil
}

func OpenWatched(db *gorm.DB) error {
	var t Ticket
	if err := db.Create(&t).Error; err != nil {
		return err
	}
	if err := db.Create(&Watcher{TicketID: t.ID}).Error; err != nil {
		db.Delete(&t)
		return err
	}
	return nil
}

func Purge(db *gorm.DB, before time.Time) error {
	if err := db.Exec("DELETE FROM trails WHERE at < ?", before).Error; err != nil {
		return err
	}
	return db.Exec("DELETE FROM watchers WHERE at < ?", before).Error
}

func Close(db *gorm.DB, id uint) error {
	tx := db.Begin()
	defer tx.Rollback()
	if err := tx.Delete(&Ticket{}, id).Error; err != nil {
		return err
	}
	if err := tx.Commit().Error; err != nil {
		return err
	}
	return db.Exec("UPDATE stats SET closed = closed + 1").Error
}
