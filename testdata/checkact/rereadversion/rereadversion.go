// A version that is read after the check vouches for nothing that the check has seen.

package rereadversion

import (
	"database/sql"
	"errors"
)

var errRefused = errors.New("refused")

func Take(db *sql.DB, id int) error {
	var left, version int
	if err := db.QueryRow("SELECT seats FROM shows WHERE id = $1", id).Scan(&left); err != nil || left < 1 {
		return errRefused
	}
	if err := db.QueryRow("SELECT version FROM shows WHERE id = $1", id).Scan(&version); err != nil {
		return err
	}
	result, err := db.Exec("UPDATE shows SET seats = seats - 1, version = version + 1 WHERE id = $1 AND version = $2", id, version) // want `limit exceeded`
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}
