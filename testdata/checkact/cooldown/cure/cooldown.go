// The row is locked before its time is compared.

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
	if err := tx.QueryRow("SELECT collected FROM farms WHERE id = ? FOR UPDATE", farmer).Scan(&last); err != nil {
		return err
	}
	if time.Since(last) < 24*time.Hour {
		return errors.New("too soon")
	}
	if _, err := tx.Exec("UPDATE farms SET collected = ?, coins = coins + 10 WHERE id = ?", time.Now(), farmer); err != nil {
		return err
	}
	return tx.Commit()
}
