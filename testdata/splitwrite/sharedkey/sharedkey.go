// Two rows with one key are one record. Two rows with a key each are not.

package sharedkey

import (
	"crypto/rand"
	"database/sql"
)

func Register(db *sql.DB, name string) error {
	id := rand.Text()
	if _, err := db.Exec("INSERT INTO boats (id, name) VALUES ($1, $2)", id, name); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO hulls (id) VALUES ($1)", id) // want "stays without it"
	return err
}

func Unrelated(db *sql.DB) error {
	if _, err := db.Exec("INSERT INTO buoys (id) VALUES ($1)", rand.Text()); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO piers (id) VALUES ($1)", rand.Text())
	return err
}
