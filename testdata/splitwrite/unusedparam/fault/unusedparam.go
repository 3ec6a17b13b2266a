// The closure writes through the outer handle.

package unusedparam

import "gorm.io/gorm"

type Payout struct {
	ID    uint
	Cents int
}

type Posting struct {
	ID       uint
	PayoutID uint
}

func Record(db *gorm.DB, cents int) error {
	return db.Transaction(func(tx *gorm.DB) error {
		p := Payout{Cents: cents}
		if err := tx.Create(&p).Error; err != nil {
			return err
		}
		return db.Create(&Posting{PayoutID: p.ID}).Error // want `survives a rollback \(orphan\)`
	})
}
