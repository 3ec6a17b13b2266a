// The row that is tested is not the one that is marked.

package otherrow

import (
	"database/sql"
	"errors"
)

func Start(db *sql.DB, id int) error {
	var state string
	if err := db.QueryRow("SELECT state FROM stages WHERE id = ?", id).Scan(&state); err != nil {
		return err
	}
	if state != "idle" {
		return errors.New("busy")
	}
	_, err := db.Exec("UPDATE stages SET state = 'busy' WHERE parent = ?", id)
	return err
}
