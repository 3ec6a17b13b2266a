// A write whose error is noted and forgiven is no part of the work.

package besteffort

import (
	"log"

	"gorm.io/gorm"
)

type Ticket struct{ ID uint }

type Trail struct {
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

func Close(db *gorm.DB, id uint, report func(error)) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := db.Create(&Trail{TicketID: id}).Error; err != nil {
			report(err)
		}
		return tx.Delete(&Ticket{}, id).Error
	})
}
