// The refund has a transaction too, whose failure would be a second one.

package owntx

import (
	"errors"

	"gorm.io/gorm"
)

func move(db *gorm.DB, query string, dock int) error {
	return db.Transaction(func(tx *gorm.DB) error {
		res := tx.Exec(query, dock)
		if res.Error == nil && res.RowsAffected == 0 {
			return errors.New("no bike")
		}
		return res.Error
	})
}

func Return(db *gorm.DB, dock int) error {
	if err := db.Exec("INSERT INTO attempts (dock) VALUES (?)", dock).Error; err != nil {
		return err
	}
	return move(db, "UPDATE docks SET bikes = bikes + 1 WHERE id = ?", dock)
}

func Rent(db *gorm.DB, dock int, unlock func() error) error {
	if err := move(db, "UPDATE docks SET bikes = bikes - 1 WHERE id = ? AND bikes > 0", dock); err != nil {
		return err
	}
	if err := unlock(); err != nil {
		Return(db, dock)
		return err
	}
	return nil
}
