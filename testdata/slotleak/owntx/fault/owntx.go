// The take commits in a transaction of its own, which no later failure rolls back.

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
	return move(db, "UPDATE docks SET bikes = bikes + 1 WHERE id = ?", dock)
}

func Rent(db *gorm.DB, dock int, unlock func() error) error {
	if err := move(db, "UPDATE docks SET bikes = bikes - 1 WHERE id = ? AND bikes > 0", dock); err != nil {
		return err
	}
	if err := unlock(); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}
