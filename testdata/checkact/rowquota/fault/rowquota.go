// The limit is another column of the row that is counted in.

package rowquota

import (
	"database/sql"
	"errors"
)

var errFull = errors.New("none left")

func Export(db *sql.DB, plan int) error {
	var used, quota int
	if err := db.QueryRow("SELECT used, quota FROM plans WHERE id = $1", plan).Scan(&used, &quota); err != nil {
		return err
	}
	if used >= quota {
		return errFull
	}
	_, err := db.Exec("UPDATE plans SET used = used + 1 WHERE id = $1", plan) // want "limit exceeded"
	return err
}

func Reserve(db *sql.DB, ferry, wanted int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var berths, sold, reserved int
	row := tx.QueryRow("SELECT berths, sold, reserved FROM ferries WHERE id = $1", ferry)
	if err := row.Scan(&berths, &sold, &reserved); err != nil {
		return err
	}
	if berths-sold-reserved < wanted {
		return errFull
	}
	if _, err := tx.Exec("UPDATE ferries SET reserved = reserved + $1 WHERE id = $2", wanted, ferry); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}
