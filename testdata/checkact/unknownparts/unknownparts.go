// Part of each statement is out of sight, and may be the very condition that protects it.

package unknownparts

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The update's filter.
func Sell(db *sqlx.DB, id int, condition string) error {
	var left int
	if db.Get(&left, "SELECT copies FROM prints WHERE id = $1", id) != nil || left < 1 {
		return errRefused
	}
	_, err := db.Exec("UPDATE prints SET copies = copies - 1 WHERE id = $1 AND "+condition, id)
	return err
}

// The filter of a look-up, which the new row need not meet.
func Note(db *sqlx.DB, author int, condition string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM memos WHERE author = $1 AND "+condition, author) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO memos (author) VALUES ($1)", author)
	return err
}

// The filter of a count, which the deleted row need not meet.
func Retire(db *sqlx.DB, id int, condition string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM pilots WHERE "+condition) != nil || n <= 2 {
		return errRefused
	}
	_, err := db.Exec("DELETE FROM pilots WHERE id = $1", id)
	return err
}
