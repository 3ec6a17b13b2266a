// The finding is where the transaction is at hand, and not in a closure of the store.

package callback

import "gorm.io/gorm"

type Ticket struct{ ID uint }

type Trail struct {
	ID       uint
	TicketID uint
}

func traced(step func() error) error { return step() }

func add(db *gorm.DB, t *Ticket) error {
	return traced(func() error { return db.Create(t).Error })
}

func Open(db *gorm.DB) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var t Ticket
		if err := add(db, &t); err != nil { // want `survives a rollback \(orphan\)`
			return err
		}
		return tx.Create(&Trail{TicketID: t.ID}).Error
	})
}
