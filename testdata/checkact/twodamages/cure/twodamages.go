// The lock on the race holds both checks.

package twodamages

import (
	"database/sql"
	"errors"
)

func Enter(db *sql.DB, race, runner int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("SELECT 1 FROM heats WHERE id = ? FOR UPDATE", race); err != nil {
		return err
	}
	var own, all int
	if err := tx.QueryRow("SELECT count(*) FROM bibs WHERE heat = ? AND runner = ?", race, runner).Scan(&own); err != nil {
		return err
	}
	if own > 0 {
		return errors.New("already entered")
	}
	if err := tx.QueryRow("SELECT count(*) FROM bibs WHERE heat = ?", race).Scan(&all); err != nil {
		return err
	}
	if all >= 8 {
		return errors.New("full")
	}
	if _, err := tx.Exec("INSERT INTO bibs (heat, runner) VALUES (?, ?)", race, runner); err != nil {
		return err
	}
	return tx.Commit()
}
