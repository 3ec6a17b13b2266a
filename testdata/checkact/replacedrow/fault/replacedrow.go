// Nothing makes a rival wait between the look-up and the insert.

package replacedrow

import (
	"database/sql"
	"errors"
)

func Replace(db *sql.DB, desk int, label string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var same int
	if err := tx.QueryRow("SELECT count(*) FROM badges WHERE desk = ? AND label = ?", desk, label).Scan(&same); err != nil {
		return err
	}
	if same > 0 {
		return errors.New("exists")
	}
	if _, err := tx.Exec("INSERT INTO badges (desk, label) VALUES (?, ?)", desk, label); err != nil { // want `\(duplicate\)`
		return err
	}
	return tx.Commit()
}
