// Each table has a constraint, and none refuses the second writer.

package vainconstraints

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

const Schema = `
CREATE TABLE tanks (id int PRIMARY KEY, litres int CHECK (litres >= 0));
CREATE TABLE kegs (id int PRIMARY KEY, pints int CHECK (pints <= 88));
CREATE TABLE seats (id serial PRIMARY KEY, guest int, cancelled date, UNIQUE (guest, cancelled));
CREATE TABLE stamps (id serial PRIMARY KEY, card int);`

var errRefused = errors.New("refused")

// The CHECK is a floor, and the limit a ceiling.
func Fill(db *sqlx.DB, id int) error {
	var litres int
	if db.Get(&litres, "SELECT litres FROM tanks WHERE id = $1", id) != nil || litres >= 50 {
		return errRefused
	}
	_, err := db.Exec("UPDATE tanks SET litres = litres + 1 WHERE id = $1", id) // want "limit exceeded"
	return err
}

// The CHECK is a ceiling, and the limit a floor.
func Pour(db *sqlx.DB, id int) error {
	var pints int
	if db.Get(&pints, "SELECT pints FROM kegs WHERE id = $1", id) != nil || pints < 1 {
		return errRefused
	}
	_, err := db.Exec("UPDATE kegs SET pints = pints - 1 WHERE id = $1", id) // want "limit exceeded"
	return err
}

// A column of the key is given NULL.
func Seat(db *sqlx.DB, guest int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM seats WHERE guest = $1", guest) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO seats (guest, cancelled) VALUES ($1, $2)", guest, nil) // want "duplicate"
	return err
}

// The insert expects a key that the schema does not have.
func Stamp(db *sqlx.DB, card int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM stamps WHERE card = $1", card) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO stamps (card) VALUES ($1) ON CONFLICT DO NOTHING", card) // want "duplicate"
	return err
}
