// A lock is beyond doubt if its key follows from the contested thing. Any other may be each caller's own.

package agreedkeys

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errFull = errors.New("full")

func locked(db *sqlx.DB, key any, work func(*sqlx.Tx) error) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	tx.MustExec("SELECT pg_advisory_xact_lock($1)", key)
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// The key is loaded by what is contested.
func Enrol(db *sqlx.DB, course int) error {
	var school int
	if err := db.Get(&school, "SELECT school FROM courses WHERE id = $1", course); err != nil {
		return err
	}
	return locked(db, school, func(tx *sqlx.Tx) error {
		var n int
		if tx.Get(&n, "SELECT count(*) FROM pupils WHERE course = $1", course) != nil || n >= 30 {
			return errFull
		}
		_, err := tx.Exec("INSERT INTO pupils (course) VALUES ($1)", course)
		return err
	})
}

// It is loaded by something else.
func Join(db *sqlx.DB, choir, singer int) error {
	var town int
	if err := db.Get(&town, "SELECT town FROM singers WHERE id = $1", singer); err != nil {
		return err
	}
	return locked(db, town, func(tx *sqlx.Tx) error {
		var n int
		if tx.Get(&n, "SELECT count(*) FROM voices WHERE choir = $1", choir) != nil || n >= 30 {
			return errFull
		}
		_, err := tx.Exec("INSERT INTO voices (choir) VALUES ($1)", choir) // want "limit exceeded"
		return err
	})
}

// It is a constant.
func Queue(db *sqlx.DB, desk int) error {
	return locked(db, 7, func(tx *sqlx.Tx) error {
		var n int
		if tx.Get(&n, "SELECT count(*) FROM visitors WHERE desk = $1", desk) != nil || n >= 30 {
			return errFull
		}
		_, err := tx.Exec("INSERT INTO visitors (desk) VALUES ($1)", desk)
		return err
	})
}

type Garage struct {
	DB   *sqlx.DB
	Site int
}

// It is a setting.
func (g *Garage) Park(level int) error {
	return locked(g.DB, g.Site, func(tx *sqlx.Tx) error {
		var n int
		if tx.Get(&n, "SELECT count(*) FROM cars WHERE level = $1", level) != nil || n >= 30 {
			return errFull
		}
		_, err := tx.Exec("INSERT INTO cars (level) VALUES ($1)", level)
		return err
	})
}
