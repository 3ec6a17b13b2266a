// The owner is locked first.

package runtimetable

import (
	"database/sql"
	"errors"
	"fmt"
)

func Add(db *sql.DB, table string, owner int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("SELECT 1 FROM owners WHERE id = ? FOR UPDATE", owner); err != nil {
		return err
	}
	var held int
	if err := tx.QueryRow(fmt.Sprintf("SELECT count(*) FROM %s WHERE owner = ?", table), owner).Scan(&held); err != nil {
		return err
	}
	if held >= 10 {
		return errors.New("too many")
	}
	if _, err := tx.Exec(fmt.Sprintf("INSERT INTO %s (owner) VALUES (?)", table), owner); err != nil {
		return err
	}
	return tx.Commit()
}
