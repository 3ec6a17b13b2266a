// Both arms of the check have a key.

package openarm

import (
	"database/sql"
	"errors"
)

func Migrate(db *sql.DB) error {
	_, err := db.Exec(`CREATE TABLE players (
		id     integer PRIMARY KEY,
		email  varchar(200) NOT NULL UNIQUE,
		handle varchar(40) NOT NULL UNIQUE
	)`)
	return err
}

func Join(db *sql.DB, email, handle string) error {
	var taken bool
	const known = "SELECT EXISTS (SELECT 1 FROM players WHERE email = $1 OR handle = $2)"
	if err := db.QueryRow(known, email, handle).Scan(&taken); err != nil {
		return err
	}
	if taken {
		return errors.New("taken")
	}
	_, err := db.Exec("INSERT INTO players (email, handle) VALUES ($1, $2)", email, handle)
	return err
}
