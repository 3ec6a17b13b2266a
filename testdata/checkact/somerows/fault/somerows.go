// Only a loan of a boxed set comes to the conditional write. Any other deposit can be paid back twice.

package somerows

import (
	"database/sql"
	"errors"
)

var errClosed = errors.New("already returned")

func Return(db *sql.DB, loan, reader int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var state, kind string
	if err := tx.QueryRow("SELECT state, kind FROM loans WHERE id = $1", loan).Scan(&state, &kind); err != nil {
		return err
	}
	if state != "out" {
		return errClosed
	}
	if _, err := tx.Exec("UPDATE readers SET credit = credit + 5 WHERE id = $1", reader); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE loans SET state = 'back' WHERE id = $1", loan); err != nil { // want "used twice"
		return err
	}
	if kind == "boxed" {
		res, err := tx.Exec("UPDATE loans SET checked = true WHERE id = $1 AND checked = false", loan)
		if err != nil {
			return err
		}
		if n, err := res.RowsAffected(); err != nil || n == 0 {
			return errors.Join(err, errClosed)
		}
	}
	return tx.Commit()
}
