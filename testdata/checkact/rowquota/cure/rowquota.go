// One UPDATE repeats its test, and the other row is locked.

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
	res, err := db.Exec("UPDATE plans SET used = used + 1 WHERE id = $1 AND used < quota", plan)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errFull)
	}
	return nil
}

func Reserve(db *sql.DB, ferry, wanted int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var berths, sold, reserved int
	row := tx.QueryRow("SELECT berths, sold, reserved FROM ferries WHERE id = $1 FOR UPDATE", ferry)
	if err := row.Scan(&berths, &sold, &reserved); err != nil {
		return err
	}
	if berths-sold-reserved < wanted {
		return errFull
	}
	if _, err := tx.Exec("UPDATE ferries SET reserved = reserved + $1 WHERE id = $2", wanted, ferry); err != nil {
		return err
	}
	return tx.Commit()
}

func ReserveUnlocked(db *sql.DB, bus, wanted int) error {
	var seats, sold, reserved int
	if err := db.QueryRow("SELECT seats, sold, reserved FROM buses WHERE id = $1", bus).Scan(&seats, &sold, &reserved); err != nil {
		return err
	}
	if seats-sold-reserved < wanted {
		return errFull
	}
	res, err := db.Exec("UPDATE buses SET reserved = reserved + $1 WHERE id = $2 AND seats - sold - reserved >= $1", wanted, bus)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errFull)
	}
	return nil
}
