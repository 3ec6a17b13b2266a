// The tested column gets a new value.

package converted

import (
	"database/sql"
	"errors"
	"strings"
)

func Hold(db *sql.DB, id int, by string) error {
	var holder string
	if err := db.QueryRow("SELECT holder FROM kayaks WHERE id = ?", id).Scan(&holder); err != nil {
		return err
	}
	if holder != "" {
		return errors.New("taken")
	}
	_, err := db.Exec("UPDATE kayaks SET holder = ? WHERE id = ?", strings.ToLower(by), id) // want `kayaks.holder .*used twice`
	return err
}
