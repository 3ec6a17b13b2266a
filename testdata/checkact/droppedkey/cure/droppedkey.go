// Only the down half drops the key.

package droppedkey

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

func Claim(db *sqlx.DB, host string) error {
	var taken bool
	if err := db.Get(&taken, "SELECT EXISTS (SELECT 1 FROM vhosts WHERE host = $1)", host); err != nil {
		return err
	}
	if taken {
		return errors.New("taken")
	}
	_, err := db.NamedExec("INSERT INTO vhosts (host) VALUES (:host)", map[string]any{"host": host})
	return err
}
