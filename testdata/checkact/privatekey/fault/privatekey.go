// The caller names the row, so a rival can name it too.

package privatekey

import (
	"database/sql"
	"errors"
)

func Open(db *sql.DB, code string) error {
	var used int
	if err := db.QueryRow("SELECT count(*) FROM lobbies WHERE code = ?", code).Scan(&used); err != nil {
		return err
	}
	if used > 0 {
		return errors.New("in use")
	}
	_, err := db.Exec("INSERT INTO lobbies (code) VALUES (?)", code) // want `\(duplicate\)`
	return err
}
