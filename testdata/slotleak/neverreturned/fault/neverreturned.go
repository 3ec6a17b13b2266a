// No code gives a place back, and the row that was to use it is not stored.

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
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}
