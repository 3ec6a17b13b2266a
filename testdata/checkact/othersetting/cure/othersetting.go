// One setting is tested, and another is written.

package othersetting

import (
	"database/sql"
	"errors"
)

func Enable(db *sql.DB, feature string) error {
	var value string
	if err := db.QueryRow("SELECT value FROM settings WHERE name = 'frozen'").Scan(&value); err != nil {
		return err
	}
	if value == "yes" {
		return errors.New("the settings are frozen")
	}
	_, err := db.Exec("UPDATE settings SET value = 'yes' WHERE name = $1", feature)
	return err
}
