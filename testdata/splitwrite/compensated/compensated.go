// The write that commits alone is undone when the rest fails.

package compensated

import "gorm.io/gorm"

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
		db.Delete(&t)
		return err
	}
	return nil
}

func OpenBeside(db *gorm.DB) error {
	var t Ticket
	err := db.Transaction(func(tx *gorm.DB) error {
		if err := db.Create(&t).Error; err != nil {
			return err
		}
		return tx.Create(&Trail{TicketID: t.ID}).Error
	})
	if err != nil {
		db.Delete(&t)
	}
	return err
}
