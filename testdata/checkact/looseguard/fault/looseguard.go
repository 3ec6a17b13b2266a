// Some links are good for one use, and the time of that use is their mark.

package looseguard

import (
	"database/sql"
	"errors"
	"time"
)

func Follow(db *sql.DB, id int, once bool) error {
	var used *time.Time
	if err := db.QueryRow("SELECT used_at FROM links WHERE id = $1", id).Scan(&used); err != nil {
		return err
	}
	if used != nil && once {
		return errors.New("used")
	}
	_, err := db.Exec("UPDATE links SET used_at = $1 WHERE id = $2", time.Now(), id) // want "used twice"
	return err
}
