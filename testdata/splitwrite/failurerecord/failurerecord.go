// The outer handle records what went wrong, and that record must outlive a rollback.

package failurerecord

import (
	"database/sql"
	"errors"
	"os"
)

func Import(db *sql.DB, name string, size int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("INSERT INTO files (name) VALUES (?)", name); err != nil {
		return err
	}
	if size > 1<<20 {
		db.Exec("INSERT INTO refusals (name) VALUES (?)", name)
		return errors.New("too big")
	}
	if err := os.Remove(name); err != nil {
		db.Exec("INSERT INTO incidents (detail) VALUES (?)", err.Error())
	}
	return tx.Commit()
}
