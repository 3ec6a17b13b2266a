// The tested column gets its own value back, in another form.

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
	_, err := db.Exec("UPDATE kayaks SET holder = ? WHERE id = ?", strings.ToLower(holder), id)
	return err
}
