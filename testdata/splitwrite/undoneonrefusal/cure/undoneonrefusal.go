// The first row is taken back if the second fails, and also if it is refused.

package undoneonrefusal

import (
	"database/sql"
	"errors"
)

func addSpace(db *sql.DB, owner int, name string) error {
	if name == "" {
		return errors.New("no name")
	}
	_, err := db.Exec("INSERT INTO spaces (owner_id, name) VALUES ($1, $2)", owner, name)
	return err
}

func SetUp(db *sql.DB, email, name string) error {
	var owner int
	if err := db.QueryRow("INSERT INTO owners (email) VALUES ($1) RETURNING id", email).Scan(&owner); err != nil {
		return err
	}
	if err := addSpace(db, owner, name); err != nil {
		_, _ = db.Exec("DELETE FROM owners WHERE id = $1", owner)
		return err
	}
	return nil
}
