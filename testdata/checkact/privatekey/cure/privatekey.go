// The row is picked by a random value, which no rival knows.

package privatekey

import (
	"crypto/rand"
	"database/sql"
	"errors"
)

func Open(db *sql.DB) error {
	code := rand.Text()
	var used int
	if err := db.QueryRow("SELECT count(*) FROM lobbies WHERE code = ?", code).Scan(&used); err != nil {
		return err
	}
	if used > 0 {
		return errors.New("in use")
	}
	_, err := db.Exec("INSERT INTO lobbies (code) VALUES (?)", code)
	return err
}
