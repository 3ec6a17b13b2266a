// A table that is named at run time is the same in the check and in the act.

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
	var held int
	if err := tx.QueryRow(fmt.Sprintf("SELECT count(*) FROM %s WHERE owner = ?", table), owner).Scan(&held); err != nil {
		return err
	}
	if held >= 10 {
		return errors.New("too many")
	}
	if _, err := tx.Exec(fmt.Sprintf("INSERT INTO %s (owner) VALUES (?)", table), owner); err != nil { // want `limit exceeded`
		return err
	}
	return tx.Commit()
}
