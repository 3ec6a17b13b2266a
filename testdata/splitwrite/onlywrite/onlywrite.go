// The transaction is there to undo its one write when the call after it fails.

package onlywrite

import (
	"database/sql"
	"net/http"
)

func Book(db *sql.DB, guest, hotel string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := db.Exec("INSERT INTO stays (guest) VALUES ($1)", guest); err != nil { // want "outer handle"
		return err
	}
	if _, err := http.Post(hotel, "", nil); err != nil {
		return err
	}
	return tx.Commit()
}
