// The failure gives the place back.

package neverreturned

import (
	"database/sql"
	"errors"
)

func Enrol(db *sql.DB, course int) error {
	res, err := db.Exec("UPDATE courses SET taken = taken + 1 WHERE id = ? AND taken < places", course)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("full")
	}
	if _, err := db.Exec("INSERT INTO enrolments (course_id) VALUES (?)", course); err != nil {
		db.Exec("UPDATE courses SET taken = taken - 1 WHERE id = ?", course)
		return err
	}
	return nil
}
