// A credit is taken, and the outside work that it pays for fails.

package paidfor

import (
	"database/sql"
	"errors"
	"net/http"
)

func Send(db *sql.DB, user int, url string) error {
	result, err := db.Exec("UPDATE quotas SET credits = credits - 1 WHERE id = $1 AND credits > 0", user)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errors.New("no credit")
	}
	if _, err := http.Post(url, "", nil); err != nil {
		return err // want `slotleak`
	}
	return nil
}
