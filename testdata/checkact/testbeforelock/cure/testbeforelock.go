// The test is repeated under the row lock.

package testbeforelock

import (
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Crate struct {
	ID    uint
	Units int
}

var ErrEmpty = errors.New("empty")

func Pick(db *gorm.DB, id uint) error {
	var seen Crate
	if err := db.First(&seen, id).Error; err != nil {
		return err
	}
	if seen.Units < 1 {
		return ErrEmpty
	}
	return db.Transaction(func(tx *gorm.DB) error {
		var held Crate
		if err := tx.Clauses(clause.Locking{Strength: "UPDATE"}).First(&held, id).Error; err != nil {
			return err
		}
		if held.Units < 1 {
			return ErrEmpty
		}
		return tx.Model(&held).Update("units", gorm.Expr("units - 1")).Error
	})
}
