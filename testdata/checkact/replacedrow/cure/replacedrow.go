// The delete of the forerunner makes a rival wait.

package replacedrow

import (
	"database/sql"
	"errors"
)

func Replace(db *sql.DB, old, desk int, label string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("DELETE FROM badges WHERE id = ?", old); err != nil {
		return err
	}
	var same int
	if err := tx.QueryRow("SELECT count(*) FROM badges WHERE desk = ? AND label = ?", desk, label).Scan(&same); err != nil {
		return err
	}
	if same > 0 {
		return errors.New("exists")
	}
	if _, err := tx.Exec("INSERT INTO badges (desk, label) VALUES (?, ?)", desk, label); err != nil {
		return err
	}
	return tx.Commit()
}
