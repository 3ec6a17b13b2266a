// Two callers both find that a day has passed, and both are paid.

package cooldown

import (
	"database/sql"
	"errors"
	"time"
)

func Collect(db *sql.DB, farmer int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var last time.Time
	if err := tx.QueryRow("SELECT collected FROM farms WHERE id = ?", farmer).Scan(&last); err != nil {
		return err
	}
	if time.Since(last) < 24*time.Hour {
		return errors.New("too soon")
	}
	if _, err := tx.Exec("UPDATE farms SET collected = ?, coins = coins + 10 WHERE id = ?", time.Now(), farmer); err != nil { // want `used twice`
		return err
	}
	return tx.Commit()
}
