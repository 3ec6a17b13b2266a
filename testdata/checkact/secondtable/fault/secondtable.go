// The conditional write on the second table misses, and the code commits all the same.

package secondtable

import (
	"database/sql"
	"errors"
)

func Enrol(db *sql.DB, course int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var enrolled int
	if err := tx.QueryRow("SELECT count(*) FROM pupils WHERE course = ?", course).Scan(&enrolled); err != nil {
		return err
	}
	if enrolled >= 30 {
		return errors.New("full")
	}
	if _, err := tx.Exec("INSERT INTO pupils (course) VALUES (?)", course); err != nil { // want `limit exceeded`
		return err
	}
	if _, err := tx.Exec("UPDATE courses SET free = free - 1 WHERE id = ? AND free > 0", course); err != nil {
		return err
	}
	return tx.Commit()
}
