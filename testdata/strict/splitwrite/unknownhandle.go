// Under -strict, a handle that may be the pool is taken for it.

package unknownhandle

import "gorm.io/gorm"

type Ticket struct{ ID uint }

type Trail struct {
	ID       uint
	TicketID uint
}

func Open(conn func() *gorm.DB) error {
	db := conn()
	var t Ticket
	if err := db.Create(&t).Error; err != nil {
		return err
	}
	return db.Create(&Trail{TicketID: t.ID}).Error // want `the new row stays without it \(orphan\)`
}

func Close(db *gorm.DB, conn func() *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := tx.Create(&Trail{TicketID: id}).Error; err != nil {
			return err
		}
		return conn().Delete(&Ticket{}, id).Error // want `survives a rollback \(orphan\)`
	})
}
