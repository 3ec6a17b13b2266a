// The caller is refused at the floor, so it is a limit.

package floorquiet

import (
	"database/sql"
	"errors"
)

func Drop(db *sql.DB, site, id int) error {
	var kept int
	if err := db.QueryRow("SELECT count(*) FROM backups WHERE site = ?", site).Scan(&kept); err != nil {
		return err
	}
	if kept <= 3 {
		return errors.New("too few would be left")
	}
	_, err := db.Exec("DELETE FROM backups WHERE site = ? AND id = ?", site, id) // want `limit exceeded`
	return err
}
