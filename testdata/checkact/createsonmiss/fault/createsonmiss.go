package createsonmiss

import (
	"database/sql"
	"errors"
)

var errUsed = errors.New("the link has been used")

const Schema = "CREATE TABLE guests (id bigint PRIMARY KEY, email text UNIQUE)"

// Enter registers a guest who is new. The key on email stops a second use of the link only then.
func Enter(db *sql.DB, token string) error {
	var email string
	var used bool
	if err := db.QueryRow("SELECT email, used FROM entry_links WHERE token = $1", token).Scan(&email, &used); err != nil {
		return err
	}
	if used {
		return errUsed
	}
	if _, err := db.Exec("UPDATE entry_links SET used = true WHERE token = $1", token); err != nil { // want `used twice`
		return err
	}
	var id int
	err := db.QueryRow("SELECT id FROM guests WHERE email = $1", email).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		_, err = db.Exec("INSERT INTO guests (email) VALUES ($1)", email)
	}
	return err
}
