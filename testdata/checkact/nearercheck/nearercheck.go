// The name is looked up twice. One change cures both gaps, so only the nearer check is blamed.

package nearercheck

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errTaken = errors.New("taken")

func Register(db *sqlx.DB, name, email string) error {
	var n, m int
	if db.Get(&n, "SELECT count(*) FROM members WHERE email = $1", email) != nil || n > 0 {
		return errTaken
	}
	if db.Get(&m, "SELECT count(*) FROM members WHERE name = $1", name) != nil || m > 0 {
		return errTaken
	}
	_, err := db.Exec("INSERT INTO members (name, email) VALUES ($1, $2)", name, email) // want "by name.*duplicate"
	return err
}
