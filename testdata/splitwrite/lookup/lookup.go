// The transaction is reached by way of an error, which says that the name is free.

package lookup

import (
	"errors"

	"gorm.io/gorm"
)

func Register(db *gorm.DB, name string, find func(string) error) error {
	if find(name) == nil {
		return errors.New("taken")
	}
	return db.Transaction(func(tx *gorm.DB) error {
		if err := db.Exec("INSERT INTO users (name) VALUES (?)", name).Error; err != nil { // want `survives a rollback \(orphan\)`
			return err
		}
		return tx.Exec("INSERT INTO homes (name) VALUES (?)", name).Error
	})
}
