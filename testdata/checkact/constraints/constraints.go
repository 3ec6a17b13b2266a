// A constraint of the table refuses the second writer.

package constraints

import (
	"errors"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
)

const Schema = `
CREATE TABLE purses (id int PRIMARY KEY, coins int CHECK (coins >= 0));
CREATE TABLE stays (id serial PRIMARY KEY, room int, arrives date, leaves date,
	EXCLUDE USING gist (room WITH =, daterange(arrives, leaves) WITH &&));
CREATE TABLE handles (id serial PRIMARY KEY, handle text UNIQUE);
CREATE TABLE slugs (id serial PRIMARY KEY, slug text, site int DEFAULT 1, UNIQUE (site, slug));
CREATE TABLE logins (id serial PRIMARY KEY, login text UNIQUE);
CREATE TABLE loans (id serial PRIMARY KEY, book int, state text);
CREATE UNIQUE INDEX one_loan ON loans (book) WHERE state = 'out';`

var errRefused = errors.New("refused")

// A CHECK.
func Spend(db *sqlx.DB, id, price int) error {
	var coins int
	if db.Get(&coins, "SELECT coins FROM purses WHERE id = $1", id) != nil || coins < price {
		return errRefused
	}
	_, err := db.Exec("UPDATE purses SET coins = coins - $1 WHERE id = $2", price, id)
	return err
}

// An exclusion constraint.
func Book(db *sqlx.DB, room int, from, to time.Time) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM stays WHERE room = $1 AND arrives < $2 AND leaves > $3", room, to, from) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO stays (room, arrives, leaves) VALUES ($1, $2, $3)", room, from, to)
	return err
}

// A key on a column that an update sets.
func Rename(db *sqlx.DB, id int, handle string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM handles WHERE handle = $1", handle) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("UPDATE handles SET handle = $1 WHERE id = $2", handle, id)
	return err
}

// A key whose other column has a default.
func Publish(db *sqlx.DB, slug string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM slugs WHERE slug = $1", slug) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO slugs (slug) VALUES ($1)", slug)
	return err
}

// A key that minds case, on a value that is stored in lower case.
func Register(db *sqlx.DB, login string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM logins WHERE lower(login) = lower($1)", login) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO logins (login) VALUES ($1)", strings.ToLower(login))
	return err
}

// A partial key, which covers the rows that the check would find.
func Lend(db *sqlx.DB, book int, state string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM loans WHERE book = $1 AND state = 'out'", book) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO loans (book, state) VALUES ($1, $2)", book, state)
	return err
}

// The id of a table whose schema is out of sight.
func Import(db *sqlx.DB, id int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM legacy WHERE id = $1", id) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO legacy (id) VALUES ($1)", id)
	return err
}
