// The setting that is tested is the one that is written.

package othersetting

import (
	"database/sql"
	"errors"
)

func Install(db *sql.DB) error {
	var value string
	if err := db.QueryRow("SELECT value FROM settings WHERE name = 'installed'").Scan(&value); err != nil {
		return err
	}
	if value == "yes" {
		return errors.New("already installed")
	}
	_, err := db.Exec("UPDATE settings SET value = 'yes' WHERE name = 'installed'") // want "used twice"
	return err
}
